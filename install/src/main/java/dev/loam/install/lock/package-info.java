/** The dependency lock file, and the package hashes that it records. */
@NullMarked
package dev.loam.install.lock;

import org.jspecify.annotations.NullMarked;
