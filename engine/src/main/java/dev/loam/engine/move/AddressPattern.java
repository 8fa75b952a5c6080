package dev.loam.engine.move;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An address as its names and keys from the root down, which stands for everything within it too.
 * An absent part stands for any key.
 */
record AddressPattern(List<Optional<Object>> parts) {
  /**
   * What the target names in every instance of {@code base}; with {@code anyKey}, whatever its last
   * key.
   */
  static AddressPattern of(ModulePath base, Target target, boolean anyKey) {
    List<Optional<Object>> parts = new ArrayList<>();
    base.calls().forEach(call -> parts.addAll(List.of(Optional.of(call), Optional.empty())));
    target
        .module()
        .steps()
        .forEach(step -> parts.addAll(List.of(Optional.of(step.call()), Optional.of(step.key()))));
    if (target.resource() != null) {
      parts.addAll(List.of(Optional.of(target.resource()), Optional.of(target.key())));
    }
    return new AddressPattern(anyKey ? parts.subList(0, parts.size() - 1) : parts);
  }

  static AddressPattern of(InstanceAddress address) {
    return of(ModulePath.ROOT, Target.of(address), false);
  }

  int length() {
    return parts.size();
  }

  /** Whether one names the other, or something within it. */
  boolean overlaps(AddressPattern other) {
    for (int i = 0; i < Math.min(length(), other.length()); i++) {
      if (parts.get(i).isPresent()
          && other.parts.get(i).isPresent()
          && !parts.get(i).equals(other.parts.get(i))) {
        return false;
      }
    }
    return true;
  }
}
