/** Turns files into a typed module tree and its reference graph. */
@NullMarked
package dev.loam.config;

import org.jspecify.annotations.NullMarked;
