/** What every place that keeps state offers. */
@NullMarked
package dev.loam.storage.store;

import org.jspecify.annotations.NullMarked;
