/** What the engine reports while it works. */
@NullMarked
package dev.loam.model.event;

import org.jspecify.annotations.NullMarked;
