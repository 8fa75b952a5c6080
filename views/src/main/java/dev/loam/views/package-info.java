/** Text and JSON made from plans, state and events. */
@NullMarked
package dev.loam.views;

import org.jspecify.annotations.NullMarked;
