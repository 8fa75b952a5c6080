/** Reads each kind of block of a module, and checks what can be checked without values. */
@NullMarked
package dev.loam.config.blocks;

import org.jspecify.annotations.NullMarked;
