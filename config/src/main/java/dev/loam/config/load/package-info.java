/** Finds and reads a configuration's files, and joins its modules into a tree. */
@NullMarked
package dev.loam.config.load;

import org.jspecify.annotations.NullMarked;
