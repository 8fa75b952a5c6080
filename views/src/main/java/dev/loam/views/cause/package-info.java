/** Prints why changes are planned. */
@NullMarked
package dev.loam.views.cause;

import org.jspecify.annotations.NullMarked;
