/** The syntax tree of both HCL syntaxes, and what can be read from it without evaluating. */
@NullMarked
package dev.loam.hcl.syntax;

import org.jspecify.annotations.NullMarked;
