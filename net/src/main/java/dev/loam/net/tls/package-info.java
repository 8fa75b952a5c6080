/** Whom a connection trusts, and who it says it is. */
@NullMarked
package dev.loam.net.tls;

import org.jspecify.annotations.NullMarked;
