/** The backend for Google Cloud Storage. */
@NullMarked
package dev.loam.storage.gcs;

import org.jspecify.annotations.NullMarked;
