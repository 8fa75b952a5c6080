/** Single values and root outputs, as text and as JSON. */
@NullMarked
package dev.loam.views.value;

import org.jspecify.annotations.NullMarked;
