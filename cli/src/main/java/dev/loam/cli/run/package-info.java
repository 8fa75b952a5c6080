/** The commands that plan and apply. */
@NullMarked
package dev.loam.cli.run;

import org.jspecify.annotations.NullMarked;
