/** The causes of planned changes. */
@NullMarked
package dev.loam.model.explain;

import org.jspecify.annotations.NullMarked;
