package dev.loam.model.state;

import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import java.util.List;

/**
 * The outcome of the conditions of one block.
 *
 * @param name the block's name in its module, such as {@code aws_vpc.main}, {@code output.id},
 *     {@code check.up} or {@code var.size}
 */
public record CheckResult(
    Kind kind, ModulePath module, String name, Status status, List<Instance> instances) {
  public enum Kind {
    RESOURCE,
    OUTPUT,
    CHECK,
    VARIABLE
  }

  /** Later ones outweigh earlier ones. */
  public enum Status {
    PASS,
    UNKNOWN,
    FAIL,
    ERROR
  }

  public record Instance(
      ModuleInstance module, InstanceKey key, Status status, List<String> failures) {}

  public String address() {
    return module.qualify(name);
  }

  public String address(Instance instance) {
    return instance.module().qualify(name) + instance.key();
  }
}
