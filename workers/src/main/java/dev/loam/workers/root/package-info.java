/** Does one job on one root, in a copy of its folders. */
@Internal
@NullMarked
package dev.loam.workers.root;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
