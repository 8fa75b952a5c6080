/** Turns the body of a block into a value, as a provider's schema describes it. */
@NullMarked
package dev.loam.config.decode;

import org.jspecify.annotations.NullMarked;
