package dev.loam.model.plan;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/**
 * What {@code -target}, {@code -exclude} or {@code -invoke} names.
 *
 * @param excluding whether the addresses are those to leave out
 */
public record Targeting(SequencedSet<Target> addresses, boolean excluding) {
  public static final Targeting EVERYTHING = new Targeting(List.of(), false);

  public Targeting(List<Target> addresses, boolean excluding) {
    this(Collections.unmodifiableSequencedSet(new LinkedHashSet<>(addresses)), excluding);
  }

  /** Whether nothing limits the run. */
  public boolean isEmpty() {
    return addresses.isEmpty();
  }

  /**
   * Whether objects are left out that the run is otherwise about, which is not so of an action or a
   * list.
   */
  public boolean isPartial() {
    return !isEmpty()
        && !(addresses.getFirst().resource() instanceof ResourceName name
            && !name.mode().isResource());
  }

  public boolean names(InstanceAddress instance) {
    return Target.enclosing(instance).stream().anyMatch(addresses::contains);
  }

  /** Whether the addresses themselves keep the instance in the run, dependencies aside. */
  public boolean admits(InstanceAddress instance) {
    return isEmpty() || names(instance) != excluding;
  }

  public String flag() {
    return excluding ? "-exclude" : "-target";
  }
}
