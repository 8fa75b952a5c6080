package dev.loam.model.address;

/** A resource in one module instance, with all of its own instances. */
public record ResourceAddress(ModuleInstance module, ResourceName name)
    implements Comparable<ResourceAddress> {
  public InstanceAddress instance(InstanceKey key) {
    return new InstanceAddress(this, key);
  }

  public ConfigResource config() {
    return new ConfigResource(module.path(), name);
  }

  @Override
  public int compareTo(ResourceAddress other) {
    int order = module.compareTo(other.module);
    return order == 0 ? name.compareTo(other.name) : order;
  }

  @Override
  public String toString() {
    return module.qualify(name);
  }
}
