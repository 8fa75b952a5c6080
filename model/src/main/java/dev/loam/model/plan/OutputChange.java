package dev.loam.model.plan;

import dev.loam.values.Value;

/** The plan for a root output. The values carry no marks. */
public record OutputChange(
    Action action, Value before, Value after, boolean wasSensitive, boolean sensitive) {}
