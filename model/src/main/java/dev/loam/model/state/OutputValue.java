package dev.loam.model.state;

import dev.loam.values.Value;

/** A root module output. The value carries no marks. */
public record OutputValue(Value value, boolean sensitive) {}
