/** Edit histories as text, and the ways to make one smaller. */
@NullMarked
package dev.loam.differential.history;

import org.jspecify.annotations.NullMarked;
