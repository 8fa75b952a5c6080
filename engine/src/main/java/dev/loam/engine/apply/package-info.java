/** Carries out a plan, recording each step as it goes. */
@NullMarked
package dev.loam.engine.apply;

import org.jspecify.annotations.NullMarked;
