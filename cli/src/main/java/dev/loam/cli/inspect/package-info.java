/** The commands that only read and print. */
@NullMarked
package dev.loam.cli.inspect;

import org.jspecify.annotations.NullMarked;
