/** Finds, fetches and unpacks providers. */
@NullMarked
package dev.loam.install.provider;

import org.jspecify.annotations.NullMarked;
