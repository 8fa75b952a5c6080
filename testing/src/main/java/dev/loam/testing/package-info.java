/**
 * Runs test files: each run is a plan or an apply with assertions, and each file ends by destroying
 * what it made.
 */
@NullMarked
package dev.loam.testing;

import org.jspecify.annotations.NullMarked;
