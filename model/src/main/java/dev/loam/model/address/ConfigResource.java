package dev.loam.model.address;

import dev.loam.values.NameMap;

/**
 * A resource block, whatever the instances of it and of its modules. Dependencies are stored in
 * this form.
 */
public record ConfigResource(ModulePath module, ResourceName name)
    implements Comparable<ConfigResource> {
  @Override
  public int compareTo(ConfigResource other) {
    return NameMap.ORDER.compare(toString(), other.toString());
  }

  @Override
  public String toString() {
    return module.qualify(name);
  }
}
