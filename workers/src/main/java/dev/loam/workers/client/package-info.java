/** Starts a run, and follows it. */
@Internal
@NullMarked
package dev.loam.workers.client;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
