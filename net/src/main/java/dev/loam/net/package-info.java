/** What every use of the network starts from: its surroundings, addresses and failures. */
@Internal
@NullMarked
package dev.loam.net;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
