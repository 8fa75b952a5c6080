/** The backend for Amazon S3 and the stores that speak its API. */
@NullMarked
package dev.loam.storage.s3;

import org.jspecify.annotations.NullMarked;
