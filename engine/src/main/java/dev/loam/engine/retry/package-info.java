/** Decides whether a new plan stays within what was approved. */
@NullMarked
package dev.loam.engine.retry;

import org.jspecify.annotations.NullMarked;
