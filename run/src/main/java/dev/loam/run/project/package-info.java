/** Joins the modules up for the configuration in one working folder. */
@Internal
@NullMarked
package dev.loam.run.project;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
