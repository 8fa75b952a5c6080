/** Carries objects to their new addresses before anything is planned. */
@NullMarked
package dev.loam.engine.move;

import org.jspecify.annotations.NullMarked;
