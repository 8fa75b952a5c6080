/** Errors and warnings, as text and as JSON. */
@NullMarked
package dev.loam.views.diagnostic;

import org.jspecify.annotations.NullMarked;
