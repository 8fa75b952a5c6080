/** HCL sources, diagnostics, syntax, evaluation and formatting. */
@NullMarked
package dev.loam.hcl;

import org.jspecify.annotations.NullMarked;
