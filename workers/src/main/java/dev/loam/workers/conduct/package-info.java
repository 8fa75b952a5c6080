/** Runs the command itself on one worker, and has the others work on its roots. */
@Internal
@NullMarked
package dev.loam.workers.conduct;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
