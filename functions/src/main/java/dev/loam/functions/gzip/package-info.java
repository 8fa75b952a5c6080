/** A gzip encoder whose bytes match Terraform's, which zlib's do not. */
@Internal
@NullMarked
package dev.loam.functions.gzip;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
