/** The static reference graph: what depends on what, read from the text alone. */
@NullMarked
package dev.loam.config.graph;

import org.jspecify.annotations.NullMarked;
