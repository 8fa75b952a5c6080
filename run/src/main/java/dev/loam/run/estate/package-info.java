/** Finds an estate's roots and links, and plans and applies them as one. */
@Internal
@NullMarked
package dev.loam.run.estate;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
