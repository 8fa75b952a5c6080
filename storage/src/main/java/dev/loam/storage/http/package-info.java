/** The backend that keeps one state behind a URL. */
@NullMarked
package dev.loam.storage.http;

import org.jspecify.annotations.NullMarked;
