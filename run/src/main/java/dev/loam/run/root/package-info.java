/** Plans and applies one root: locking, saved plans, retries and rounds. */
@Internal
@NullMarked
package dev.loam.run.root;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
