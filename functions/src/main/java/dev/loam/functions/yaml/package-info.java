/** Reads and writes YAML as the language's functions do. */
@NullMarked
package dev.loam.functions.yaml;

import org.jspecify.annotations.NullMarked;
