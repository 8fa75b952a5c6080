/** State and plans as bytes. */
@NullMarked
package dev.loam.storage.format;

import org.jspecify.annotations.NullMarked;
