/** A scriptable provider for tests, run as a real process. */
@Internal
@NullMarked
package dev.loam.testprovider;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
