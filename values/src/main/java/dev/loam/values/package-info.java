/** The types and values of the language, with their unknowns and marks. */
@NullMarked
package dev.loam.values;

import org.jspecify.annotations.NullMarked;
