/** The two output streams, and text that is safe to send to them. */
@NullMarked
package dev.loam.views.terminal;

import org.jspecify.annotations.NullMarked;
