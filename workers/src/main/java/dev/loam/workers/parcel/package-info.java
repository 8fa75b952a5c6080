/** Carries files from the client's folders to a worker's, and back. */
@Internal
@NullMarked
package dev.loam.workers.parcel;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
