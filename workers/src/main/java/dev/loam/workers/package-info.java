/** Runs an estate on many machines. Only the commands that use workers load any of it. */
@Internal
@NullMarked
package dev.loam.workers;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
