/** A gzip encoder whose bytes match Terraform's, which zlib's do not. */
@NullMarked
package dev.loam.functions.gzip;

import org.jspecify.annotations.NullMarked;
