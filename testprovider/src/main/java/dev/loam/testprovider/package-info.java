/**
 * Providers for tests: a scriptable one that runs as a real process, and a base for those in
 * memory.
 */
@Internal
@NullMarked
package dev.loam.testprovider;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
