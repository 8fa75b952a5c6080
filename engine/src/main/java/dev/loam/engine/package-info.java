/** Validates, plans and applies, knowing no process, socket, file format or terminal. */
@Internal
@NullMarked
package dev.loam.engine;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
