/** State in files on this machine. */
@NullMarked
package dev.loam.storage.local;

import org.jspecify.annotations.NullMarked;
