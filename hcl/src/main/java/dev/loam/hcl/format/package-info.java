/** Writes HCL: the canonical layout of a file, and source text for values. */
@NullMarked
package dev.loam.hcl.format;

import org.jspecify.annotations.NullMarked;
