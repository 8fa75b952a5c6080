package dev.loam.model.address;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An address that may stand for many instances: a module, a resource or one instance. A last step
 * without a key takes in every key.
 */
public record Target(ModuleInstance module, @Nullable ResourceName resource, InstanceKey key) {
  public static Target of(InstanceAddress address) {
    return new Target(address.module(), address.name(), address.key());
  }

  /** Every target that {@linkplain #contains contains} the instance. */
  public static List<Target> enclosing(InstanceAddress address) {
    List<Target> targets = new ArrayList<>();
    targets.add(of(address));
    targets.add(new Target(address.module(), address.name(), InstanceKey.NONE));
    for (ModuleInstance module = address.module(); !module.isRoot(); module = module.parent()) {
      targets.add(new Target(module, null, InstanceKey.NONE));
      targets.add(
          new Target(
              module.parent().child(module.steps().getLast().call(), InstanceKey.NONE),
              null,
              InstanceKey.NONE));
    }
    return targets;
  }

  /** The targets without keys that name the block, or a module around it. */
  public static List<Target> enclosing(ConfigResource block) {
    return enclosing(
        new ResourceAddress(ModuleInstance.unkeyed(block.module()), block.name())
            .instance(InstanceKey.NONE));
  }

  public boolean isAction() {
    return resource != null && resource.mode() == ResourceMode.ACTION;
  }

  /** The instance with exactly this address, unless this names a module. */
  public @Nullable InstanceAddress instance() {
    return resource == null ? null : new ResourceAddress(module, resource).instance(key);
  }

  public boolean contains(InstanceAddress address) {
    if (resource != null) {
      return resource.equals(address.name())
          && module.equals(address.module())
          && covers(key, address.key());
    }
    return containsModule(address.module());
  }

  /** Whether this names a module that is, or encloses, {@code other}. */
  public boolean containsModule(ModuleInstance other) {
    if (resource != null || other.steps().size() < module.steps().size()) {
      return false;
    }
    int last = module.steps().size() - 1;
    for (int i = 0; i <= last; i++) {
      ModuleInstance.Step mine = module.steps().get(i);
      ModuleInstance.Step theirs = other.steps().get(i);
      if (!mine.call().equals(theirs.call())
          || !(i == last ? covers(mine.key(), theirs.key()) : mine.key().equals(theirs.key()))) {
        return false;
      }
    }
    return true;
  }

  /** Whether some instance of the block could be among those named. */
  public boolean touches(ConfigResource block) {
    return resource == null
        ? block.module().startsWith(module.path())
        : resource.equals(block.name()) && module.path().equals(block.module());
  }

  /** The resource block or the module call that this names, if it is written in {@code base}. */
  public Target blockFrom(ModulePath base) {
    return new Target(
        ModuleInstance.unkeyed(ModuleInstance.unkeyed(base).resolve(module).path()),
        resource,
        InstanceKey.NONE);
  }

  public boolean hasKeys() {
    return !key.equals(InstanceKey.NONE) || !module.equals(ModuleInstance.unkeyed(module.path()));
  }

  private static boolean covers(InstanceKey wanted, InstanceKey actual) {
    return wanted.equals(InstanceKey.NONE) || wanted.equals(actual);
  }

  @Override
  public String toString() {
    return resource == null ? module.toString() : module.qualify(resource) + key;
  }
}
