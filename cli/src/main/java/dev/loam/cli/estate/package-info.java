/** The {@code loam all} commands. */
@NullMarked
package dev.loam.cli.estate;

import org.jspecify.annotations.NullMarked;
