/** The shared store, through which all that is secret or large travels, encrypted. */
@Internal
@NullMarked
package dev.loam.workers.store;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
