/** Installs providers and modules; the lock file and the CLI configuration. */
@NullMarked
package dev.loam.install;

import org.jspecify.annotations.NullMarked;
