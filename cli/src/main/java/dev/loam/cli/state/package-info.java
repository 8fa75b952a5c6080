/** The commands that list and edit what the state holds. */
@NullMarked
package dev.loam.cli.state;

import org.jspecify.annotations.NullMarked;
