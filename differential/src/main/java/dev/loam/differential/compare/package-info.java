/** Decides whether two runs of a step agree. */
@NullMarked
package dev.loam.differential.compare;

import org.jspecify.annotations.NullMarked;
