/** Reads and writes values as JSON and MessagePack. */
@NullMarked
package dev.loam.values.codec;

import org.jspecify.annotations.NullMarked;
