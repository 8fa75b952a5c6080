package dev.loam.model.address;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * An instance's current object, or one that was deposed by its replacement and is yet to be
 * deleted.
 */
public record ObjectAddress(InstanceAddress instance, @Nullable String deposed)
    implements Comparable<ObjectAddress> {
  public ResourceAddress resource() {
    return instance.resource();
  }

  public ResourceName name() {
    return instance.name();
  }

  public boolean isCurrent() {
    return deposed == null;
  }

  @Override
  public int compareTo(ObjectAddress other) {
    int order = instance.compareTo(other.instance);
    return order == 0
        ? requireNonNullElse(deposed, "").compareTo(requireNonNullElse(other.deposed, ""))
        : order;
  }

  @Override
  public String toString() {
    return deposed == null ? instance.toString() : instance + " (deposed object " + deposed + ")";
  }
}
