/** Version numbers, and the constraints that choose among them. */
@NullMarked
package dev.loam.model.version;

import org.jspecify.annotations.NullMarked;
