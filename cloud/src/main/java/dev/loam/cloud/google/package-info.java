/** Google Cloud's credentials. */
@NullMarked
package dev.loam.cloud.google;

import org.jspecify.annotations.NullMarked;
