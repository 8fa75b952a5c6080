/** Evaluates a configuration on demand, without providers. */
@NullMarked
package dev.loam.engine.sketch;

import org.jspecify.annotations.NullMarked;
