/** Converts values between types and finds the type that several have in common. */
@NullMarked
package dev.loam.values.convert;

import org.jspecify.annotations.NullMarked;
