/** Runs work in parallel, in the order that a graph asks for. */
@NullMarked
package dev.loam.engine.task;

import org.jspecify.annotations.NullMarked;
