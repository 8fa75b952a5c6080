package dev.loam.model.provider;

import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;

/** The provisioners by name, and the schema of the {@code connection} block that they share. */
public record Provisioners(NameMap<Provisioner> byName, ObjectSchema connection) {}
