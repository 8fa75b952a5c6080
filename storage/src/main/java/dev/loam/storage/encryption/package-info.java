/** OpenTofu's encryption of states and plans: its settings, key providers and methods. */
@NullMarked
package dev.loam.storage.encryption;

import org.jspecify.annotations.NullMarked;
