/** Plans and state for people to read. */
@NullMarked
package dev.loam.views.text;

import org.jspecify.annotations.NullMarked;
