/** Go's grammar for flags, driven by a table that also gives the help. */
@NullMarked
package dev.loam.cli.flags;

import org.jspecify.annotations.NullMarked;
