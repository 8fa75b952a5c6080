/** The pieces of work on one root of an estate. What each takes and gives is plain data. */
@Internal
@NullMarked
package dev.loam.run.work;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
