/** Turns files into a typed module tree and its reference graph. */
@Internal
@NullMarked
package dev.loam.config;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
