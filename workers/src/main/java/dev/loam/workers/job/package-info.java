/** What the client, the conductor and the workers tell each other. It is all plain data. */
@Internal
@NullMarked
package dev.loam.workers.job;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
