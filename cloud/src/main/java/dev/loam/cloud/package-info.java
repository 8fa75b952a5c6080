/** What signing in to any of the clouds needs. */
@Internal
@NullMarked
package dev.loam.cloud;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
