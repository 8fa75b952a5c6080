/** Installs providers and modules; the lock file and the CLI configuration. */
@Internal
@NullMarked
package dev.loam.install;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
