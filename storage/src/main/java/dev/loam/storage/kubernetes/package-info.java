/** The {@code kubernetes} backend. */
@NullMarked
package dev.loam.storage.kubernetes;

import org.jspecify.annotations.NullMarked;
