/** Which objects and which parts of the configuration a run takes in. */
@NullMarked
package dev.loam.engine.select;

import org.jspecify.annotations.NullMarked;
