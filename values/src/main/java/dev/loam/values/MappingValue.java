package dev.loam.values;

/** A map or object. */
public sealed interface MappingValue extends Value permits MapValue, ObjectValue {
  @Override
  NameMap<Value> entries();
}
