/** The built-in functions. */
@NullMarked
package dev.loam.functions;

import org.jspecify.annotations.NullMarked;
