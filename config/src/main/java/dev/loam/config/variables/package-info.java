/** Gathers the values of root variables from their sources. */
@NullMarked
package dev.loam.config.variables;

import org.jspecify.annotations.NullMarked;
