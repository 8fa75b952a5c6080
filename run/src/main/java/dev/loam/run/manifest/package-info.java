/** Describes the roots of an estate, from {@code loam.hcl} or from the folders themselves. */
@Internal
@NullMarked
package dev.loam.run.manifest;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
