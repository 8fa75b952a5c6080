/** Works out what has to change. */
@NullMarked
package dev.loam.engine.plan;

import org.jspecify.annotations.NullMarked;
