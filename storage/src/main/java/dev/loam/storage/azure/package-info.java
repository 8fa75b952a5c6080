/** The backend for Azure Blob Storage. */
@NullMarked
package dev.loam.storage.azure;

import org.jspecify.annotations.NullMarked;
