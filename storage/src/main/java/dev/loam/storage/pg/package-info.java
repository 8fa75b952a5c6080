/** The backend that keeps states in PostgreSQL. */
@NullMarked
package dev.loam.storage.pg;

import org.jspecify.annotations.NullMarked;
