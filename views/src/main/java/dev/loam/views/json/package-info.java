/** The documents of {@code show -json} and {@code providers schema -json}. */
@NullMarked
package dev.loam.views.json;

import org.jspecify.annotations.NullMarked;
