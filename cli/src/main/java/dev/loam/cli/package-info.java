/** Turns flags into calls. */
@Internal
@NullMarked
package dev.loam.cli;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
