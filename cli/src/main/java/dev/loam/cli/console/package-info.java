/** The command that evaluates expressions as they are typed. */
@NullMarked
package dev.loam.cli.console;

import org.jspecify.annotations.NullMarked;
