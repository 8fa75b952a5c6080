/**
 * What validating, planning and applying share: the values worked out so far, and the providers in
 * use.
 */
@NullMarked
package dev.loam.engine.eval;

import org.jspecify.annotations.NullMarked;
