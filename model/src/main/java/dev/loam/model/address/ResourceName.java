package dev.loam.model.address;

import dev.loam.values.NameMap;

/** A resource block's name within its module. */
public record ResourceName(ResourceMode mode, String type, String name)
    implements Comparable<ResourceName> {
  public boolean isManaged() {
    return mode == ResourceMode.MANAGED;
  }

  /** The local name of the provider that the type's first word stands for. */
  public String impliedProvider() {
    int end = type.indexOf('_');
    return end < 0 ? type : type.substring(0, end);
  }

  @Override
  public int compareTo(ResourceName other) {
    int order = mode.compareTo(other.mode);
    if (order == 0) {
      order = NameMap.ORDER.compare(type, other.type);
    }
    return order == 0 ? NameMap.ORDER.compare(name, other.name) : order;
  }

  @Override
  public String toString() {
    return mode.prefix() + type + "." + name;
  }
}
