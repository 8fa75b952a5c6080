/** Reads and writes YAML as the language's functions do. */
@Internal
@NullMarked
package dev.loam.functions.yaml;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
