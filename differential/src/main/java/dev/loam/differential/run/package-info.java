/** Runs one step on loam or on a peer. */
@NullMarked
package dev.loam.differential.run;

import org.jspecify.annotations.NullMarked;
