/** The provider that needs no installing. */
@NullMarked
package dev.loam.plugins.builtin;

import org.jspecify.annotations.NullMarked;
