package dev.loam.model.state;

import org.jspecify.annotations.Nullable;
import dev.loam.model.address.ObjectAddress;

/** Stores an object at an address or, with none, clears the address. */
public record Edit(ObjectAddress address, @Nullable StoredObject object) {}
