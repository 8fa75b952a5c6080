/** Validates, plans and applies, knowing no process, socket, file format or terminal. */
@NullMarked
package dev.loam.engine;

import org.jspecify.annotations.NullMarked;
