/** Source files, places in them, and the diagnostics that point at those places. */
@NullMarked
package dev.loam.hcl.source;

import org.jspecify.annotations.NullMarked;
