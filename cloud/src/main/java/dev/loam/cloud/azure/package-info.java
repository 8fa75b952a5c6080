/** Azure's credentials and signatures. */
@NullMarked
package dev.loam.cloud.azure;

import org.jspecify.annotations.NullMarked;
