/**
 * Runs test files: each run is a plan or an apply with assertions, and each file ends by destroying
 * what it made.
 */
@Internal
@NullMarked
package dev.loam.testing;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
