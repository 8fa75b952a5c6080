/** Looks for differences between loam and a peer. */
@NullMarked
package dev.loam.differential;

import org.jspecify.annotations.NullMarked;
