/** Addresses, schemas, state, plans, events and the interfaces between the modules. */
@Internal
@NullMarked
package dev.loam.model;

import dev.loam.values.Internal;
import org.jspecify.annotations.NullMarked;
