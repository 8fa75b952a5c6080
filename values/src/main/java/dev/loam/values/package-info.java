/** Types, values, unknowns, marks, conversion, JSON and MessagePack. */
@NullMarked
package dev.loam.values;

import org.jspecify.annotations.NullMarked;
