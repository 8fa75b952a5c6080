/** The command that lays out source files. */
@NullMarked
package dev.loam.cli.format;

import org.jspecify.annotations.NullMarked;
