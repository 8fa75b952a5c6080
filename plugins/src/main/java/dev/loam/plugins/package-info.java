/** Provider processes and protocols, the built-in provider and provisioners. */
@Internal
@NullMarked
package dev.loam.plugins;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
