/** Works out from a configuration's text what it reads of other roots, and where that goes. */
@Internal
@NullMarked
package dev.loam.run.link;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
