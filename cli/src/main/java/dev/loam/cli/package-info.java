/** Turns flags into calls. */
@NullMarked
package dev.loam.cli;

import org.jspecify.annotations.NullMarked;
