/** Unpacks archives, and keeps every entry inside its folder. */
@NullMarked
package dev.loam.install.archive;

import org.jspecify.annotations.NullMarked;
