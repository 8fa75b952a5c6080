/** Answers in the place of providers and modules, with given or made-up values. */
@NullMarked
package dev.loam.testing.mock;

import org.jspecify.annotations.NullMarked;
