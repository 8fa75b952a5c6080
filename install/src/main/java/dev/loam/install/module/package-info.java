/** Installs called modules, and finds the installed ones. */
@NullMarked
package dev.loam.install.module;

import org.jspecify.annotations.NullMarked;
