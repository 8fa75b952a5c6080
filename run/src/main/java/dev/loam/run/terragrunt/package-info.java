/** Turns a Terragrunt estate into a manifest. */
@Internal
@NullMarked
package dev.loam.run.terragrunt;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
