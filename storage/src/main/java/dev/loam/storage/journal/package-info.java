/** The append-only record that carries a run's progress past a crash. */
@NullMarked
package dev.loam.storage.journal;

import org.jspecify.annotations.NullMarked;
