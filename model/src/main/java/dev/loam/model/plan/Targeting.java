package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.Target;
import java.util.List;

/**
 * What {@code -target} or {@code -exclude} names.
 *
 * @param excluding whether the addresses are those to leave out
 */
public record Targeting(List<Target> addresses, boolean excluding) {
  public static final Targeting EVERYTHING = new Targeting(List.of(), false);

  /** Whether nothing limits the run. */
  public boolean isEmpty() {
    return addresses.isEmpty();
  }

  public boolean names(InstanceAddress instance) {
    return addresses.stream().anyMatch(address -> address.contains(instance));
  }

  /** Whether the addresses themselves keep the instance in the run, dependencies aside. */
  public boolean admits(InstanceAddress instance) {
    return isEmpty() || names(instance) != excluding;
  }

  public String flag() {
    return excluding ? "-exclude" : "-target";
  }
}
