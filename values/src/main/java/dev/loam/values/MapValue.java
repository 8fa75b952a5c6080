package dev.loam.values;

import dev.loam.values.Type.MapType;

/** Named elements of one type. */
public final class MapValue extends Container implements MappingValue {
  private final MapType type;
  private final NameMap<Value> entries;

  MapValue(MapType type, NameMap<Value> entries) {
    super(entries.values());
    this.type = type;
    this.entries = entries;
  }

  @Override
  public MapType type() {
    return type;
  }

  @Override
  public NameMap<Value> entries() {
    return entries;
  }

  @Override
  Object contents() {
    return entries;
  }
}
