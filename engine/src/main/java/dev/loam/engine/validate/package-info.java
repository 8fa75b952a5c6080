/** Checks each block once, with unknown inputs and without reaching any real object. */
@NullMarked
package dev.loam.engine.validate;

import org.jspecify.annotations.NullMarked;
