/** Provider protocols 5 and 6: calls, values and schemas as messages. */
@NullMarked
package dev.loam.plugins.protocol;

import org.jspecify.annotations.NullMarked;
