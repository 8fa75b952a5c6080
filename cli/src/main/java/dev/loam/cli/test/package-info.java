/** The command that runs test files. */
@NullMarked
package dev.loam.cli.test;

import org.jspecify.annotations.NullMarked;
