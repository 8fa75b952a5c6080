/** All that is asked of Temporal: two small workflows, queues and heartbeats. */
@Internal
@NullMarked
package dev.loam.workers.temporal;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
