/** Changes to a state that involve no provider, as pure functions. */
@NullMarked
package dev.loam.storage.edit;

import org.jspecify.annotations.NullMarked;
