package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import org.jspecify.annotations.Nullable;

/** Stores an object at an address or, with none, clears the address. */
public record Edit(ObjectAddress address, @Nullable StoredObject object) {}
