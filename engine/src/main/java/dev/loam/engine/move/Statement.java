package dev.loam.engine.move;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Moved;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.Target;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code moved} block, which holds in every instance of the module that declares it. */
record Statement(ModulePath module, Moved block) {
  /** Whether it moves every instance of a resource or a module call, rather than one. */
  boolean isWhole() {
    return lastKey(block.from()).equals(InstanceKey.NONE)
        && lastKey(block.to()).equals(InstanceKey.NONE);
  }

  private static InstanceKey lastKey(Target target) {
    return target.resource() == null ? target.module().steps().getLast().key() : target.key();
  }

  /**
   * The place that an object moves to. Every object with the same {@code unit} moves together, or
   * not at all.
   */
  record Destination(InstanceAddress address, Object unit) {}

  @Nullable Destination move(InstanceAddress address) {
    return rewrite(address, block.from(), block.to());
  }

  /** The unit of the destination that this object already takes up, if it does. */
  @Nullable Object occupies(InstanceAddress address) {
    return rewrite(address, block.to(), block.to()) instanceof Destination destination
        ? destination.unit()
        : null;
  }

  private @Nullable Destination rewrite(InstanceAddress address, Target from, Target to) {
    List<ModuleInstance.Step> steps = address.module().steps();
    int base = module.calls().size();
    int end = base + from.module().steps().size();
    if (steps.size() < end || !address.module().path().startsWith(module)) {
      return null;
    }
    ModuleInstance declaring = new ModuleInstance(steps.subList(0, base));
    ModuleInstance inside = new ModuleInstance(steps.subList(base, end));
    if (from.resource() != null) {
      if (steps.size() > end
          || !inside.equals(from.module())
          || !from.resource().equals(address.name())
          || !(isWhole() || from.key().equals(address.key()))) {
        return null;
      }
      InstanceAddress moved =
          new ResourceAddress(declaring.resolve(to.module()), requireNonNull(to.resource()))
              .instance(isWhole() ? address.key() : to.key());
      return new Destination(moved, isWhole() ? moved.resource() : moved);
    }
    if (!(isWhole() ? from.containsModule(inside) : from.module().equals(inside))) {
      return null;
    }
    ModuleInstance target =
        declaring.resolve(
            isWhole()
                ? to.module()
                    .parent()
                    .child(to.module().steps().getLast().call(), inside.steps().getLast().key())
                : to.module());
    return new Destination(
        new ResourceAddress(
                target.resolve(new ModuleInstance(steps.subList(end, steps.size()))),
                address.name())
            .instance(address.key()),
        target);
  }

  AddressPattern source() {
    return AddressPattern.of(module, block.from(), isWhole());
  }

  AddressPattern destination() {
    return AddressPattern.of(module, block.to(), isWhole());
  }

  /** The resource blocks or the module calls at its two ends, from the root and without keys. */
  Stream<Target> blocks() {
    return Stream.of(block.from(), block.to()).map(end -> end.blockFrom(module));
  }
}
