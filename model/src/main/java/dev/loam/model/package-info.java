/** Addresses, schemas, state, plans, events and the interfaces between the modules. */
@NullMarked
package dev.loam.model;

import org.jspecify.annotations.NullMarked;
