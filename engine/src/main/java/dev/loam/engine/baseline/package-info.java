/** Digests what an apply was made from, and tells later what has changed since. */
@NullMarked
package dev.loam.engine.baseline;

import org.jspecify.annotations.NullMarked;
