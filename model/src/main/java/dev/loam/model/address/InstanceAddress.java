package dev.loam.model.address;

/** One instance of a resource, such as {@code module.site.aws_instance.web[2]}. */
public record InstanceAddress(ResourceAddress resource, InstanceKey key)
    implements Comparable<InstanceAddress> {
  public ModuleInstance module() {
    return resource.module();
  }

  public ResourceName name() {
    return resource.name();
  }

  public ObjectAddress current() {
    return new ObjectAddress(this, null);
  }

  @Override
  public int compareTo(InstanceAddress other) {
    int order = resource.compareTo(other.resource);
    return order == 0 ? key.compareTo(other.key) : order;
  }

  @Override
  public String toString() {
    return resource.toString() + key;
  }
}
