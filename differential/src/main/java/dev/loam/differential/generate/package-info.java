/** Makes an edit history from a seed. */
@NullMarked
package dev.loam.differential.generate;

import org.jspecify.annotations.NullMarked;
