/** Evaluates expressions in a scope of names and functions. */
@NullMarked
package dev.loam.hcl.eval;

import org.jspecify.annotations.NullMarked;
