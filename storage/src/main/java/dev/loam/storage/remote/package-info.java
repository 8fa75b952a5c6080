/** What the remote backends have in common. */
@NullMarked
package dev.loam.storage.remote;

import org.jspecify.annotations.NullMarked;
