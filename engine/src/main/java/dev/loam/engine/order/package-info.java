/** Every rule for the order of an apply's operations. */
@NullMarked
package dev.loam.engine.order;

import org.jspecify.annotations.NullMarked;
