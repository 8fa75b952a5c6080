package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.values.NameMap;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Every managed object and data result, the root outputs, and the last results of checks. */
public record State(
    SortedMap<ObjectAddress, StoredObject> objects,
    NameMap<OutputValue> outputs,
    List<CheckResult> checks) {
  public static final State EMPTY =
      new State(Collections.emptySortedMap(), NameMap.of(), List.of());

  public static State of(
      Map<ObjectAddress, StoredObject> objects,
      Map<String, OutputValue> outputs,
      List<CheckResult> checks) {
    return new State(
        Collections.unmodifiableSortedMap(new TreeMap<>(objects)),
        NameMap.copyOf(outputs),
        List.copyOf(checks));
  }

  public State withObjects(Map<ObjectAddress, StoredObject> changed) {
    return of(changed, outputs, checks);
  }

  public boolean isEmpty() {
    return objects.isEmpty() && outputs.isEmpty();
  }

  public SortedSet<ProviderSource> providers() {
    Set<ProviderSource> sources = new HashSet<>();
    objects.values().forEach(object -> sources.add(object.provider().source()));
    return new TreeSet<>(sources);
  }
}
