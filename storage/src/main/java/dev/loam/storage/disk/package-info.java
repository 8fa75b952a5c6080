/**
 * The few file operations that durability rests on, behind an interface so that tests can cut the
 * power.
 */
@NullMarked
package dev.loam.storage.disk;

import org.jspecify.annotations.NullMarked;
