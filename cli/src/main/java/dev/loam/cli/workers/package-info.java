/**
 * The commands that use workers. Each loads the {@code workers} module only once it is sure to need
 * it.
 */
@Internal
@NullMarked
package dev.loam.cli.workers;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
