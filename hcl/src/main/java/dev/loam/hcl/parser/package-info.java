/** Turns native and JSON source text into syntax trees. */
@NullMarked
package dev.loam.hcl.parser;

import org.jspecify.annotations.NullMarked;
