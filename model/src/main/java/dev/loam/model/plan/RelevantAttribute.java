package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.values.ValuePath;

/** An attribute that some planned change is computed from, so that its drift is worth showing. */
public record RelevantAttribute(InstanceAddress resource, ValuePath path) {}
