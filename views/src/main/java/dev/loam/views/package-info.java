/** Text, JSON and HTML made from plans, state and events. */
@Internal
@NullMarked
package dev.loam.views;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
