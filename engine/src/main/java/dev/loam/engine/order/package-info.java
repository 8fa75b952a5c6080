/** Which nodes a run takes in, and every rule for the order of its operations. */
@NullMarked
package dev.loam.engine.order;

import org.jspecify.annotations.NullMarked;
