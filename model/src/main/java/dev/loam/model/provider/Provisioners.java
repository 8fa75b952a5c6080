package dev.loam.model.provider;

import dev.loam.values.NameMap;
import dev.loam.model.schema.ObjectSchema;

/** The provisioners by name, and the schema of the {@code connection} block that they share. */
public record Provisioners(NameMap<Provisioner> byName, ObjectSchema connection) {}
