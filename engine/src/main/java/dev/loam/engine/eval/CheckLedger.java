package dev.loam.engine.eval;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Condition;
import dev.loam.config.tree.Configuration;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.state.CheckResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the outcome of every condition, for the plan and the state. */
public final class CheckLedger {
  /** A block that may have conditions, named as {@link CheckResult} names it. */
  public record Owner(CheckResult.Kind kind, ModulePath module, String name) {
    public static Owner of(ConfigResource resource) {
      return new Owner(CheckResult.Kind.RESOURCE, resource.module(), resource.name().toString());
    }

    static Owner of(Node.Input node) {
      return new Owner(CheckResult.Kind.VARIABLE, node.module(), "var." + node.name());
    }

    public static Owner of(Node.Result node) {
      return new Owner(CheckResult.Kind.OUTPUT, node.module(), "output." + node.name());
    }

    static Owner of(Node.Check node) {
      return new Owner(CheckResult.Kind.CHECK, node.module(), "check." + node.name());
    }
  }

  record Outcome(CheckResult.Status status, @Nullable String failure) {}

  private record Slot(ModuleInstance module, InstanceKey key) {}

  private static final class Entry {
    final List<Condition> conditions;
    final Map<Slot, Map<Condition, Outcome>> outcomes =
        new TreeMap<>(Comparator.comparing(Slot::module).thenComparing(Slot::key));

    /** Why a check's own data source could not be read, in each instance of its module. */
    final Map<ModuleInstance, String> unread = new HashMap<>();

    boolean expanded;

    Entry(List<Condition> conditions) {
      this.conditions = conditions;
    }
  }

  private final Map<Owner, Entry> entries = new LinkedHashMap<>();

  public CheckLedger(Configuration configuration) {
    configuration
        .modules()
        .forEach((path, module) -> {
          module
              .variables()
              .forEach((name, variable) ->
                  track(Owner.of(new Node.Input(path, name)), variable.validations()));
          module
              .resources()
              .forEach((name, resource) ->
                  track(
                      Owner.of(new ConfigResource(path, name)),
                      Stream.concat(
                              resource.lifecycle().preconditions().stream(),
                              resource.lifecycle().postconditions().stream())
                          .toList()));
          module
              .outputs()
              .forEach((name, output) ->
                  track(Owner.of(new Node.Result(path, name)), output.preconditions()));
          module
              .checks()
              .forEach(
                  (name, check) -> track(Owner.of(new Node.Check(path, name)), check.assertions()));
        });
  }

  private void track(Owner owner, List<Condition> conditions) {
    if (!conditions.isEmpty()) {
      entries.put(owner, new Entry(conditions));
    }
  }

  /** Takes over a plan's instances. As in Terraform, each is unknown until it is checked again. */
  public synchronized void restore(List<CheckResult> results) {
    for (CheckResult result : results) {
      if (entries.get(new Owner(result.kind(), result.module(), result.name()))
          instanceof Entry entry) {
        entry.expanded =
            result.status() != CheckResult.Status.UNKNOWN || !result.instances().isEmpty();
        for (CheckResult.Instance instance : result.instances()) {

          outcomes(entry, instance.module(), instance.key());
        }
      }
    }
  }

  /** Notes that the block was reached. With no instances, it then passes. */
  public synchronized void reach(Owner owner) {
    if (entries.get(owner) instanceof Entry entry) {
      entry.expanded = true;
    }
  }

  void reach(Node.Named node) {
    switch (node) {
      case Node.Input input -> reach(Owner.of(input));
      case Node.Result output -> reach(Owner.of(output));
      case Node.Check check -> reach(Owner.of(check));
      case Node.LocalValue _ -> {}
    }
  }

  public synchronized void expect(Owner owner, ModuleInstance module, InstanceKey key) {
    if (entries.get(owner) instanceof Entry entry) {
      outcomes(entry, module, key);
    }
  }

  synchronized void report(
      Owner owner, ModuleInstance module, InstanceKey key, Condition condition, Outcome outcome) {
    if (entries.get(owner) instanceof Entry entry) {
      outcomes(entry, module, key).put(condition, outcome);
    }
  }

  synchronized void reportUnread(Owner check, ModuleInstance module, String why) {
    if (entries.get(check) instanceof Entry entry) {
      outcomes(entry, module, InstanceKey.NONE);
      entry.unread.put(module, why);
    }
  }

  synchronized boolean isUnread(Owner check, ModuleInstance module) {
    return entries.get(check) instanceof Entry entry && entry.unread.containsKey(module);
  }

  private static Map<Condition, Outcome> outcomes(
      Entry entry, ModuleInstance module, InstanceKey key) {
    return entry.outcomes.computeIfAbsent(new Slot(module, key), _ -> new IdentityHashMap<>(2));
  }

  public synchronized List<CheckResult> results() {
    List<CheckResult> results = new ArrayList<>();
    entries.forEach((owner, entry) -> {
      List<CheckResult.Instance> instances =
          entry.outcomes.entrySet().stream()
              .map(each -> instance(entry, each.getKey(), each.getValue()))
              .toList();
      CheckResult.Status status =
          entry.expanded
              ? worst(instances.stream().map(CheckResult.Instance::status))
              : CheckResult.Status.UNKNOWN;
      results.add(new CheckResult(owner.kind(), owner.module(), owner.name(), status, instances));
    });
    results.sort(Comparator.comparing(CheckResult::address));
    return results;
  }

  private static CheckResult.Instance instance(
      Entry entry, Slot slot, Map<Condition, Outcome> outcomes) {

    List<Outcome> all =
        entry.unread.get(slot.module()) instanceof String why
            ? List.of(new Outcome(CheckResult.Status.FAIL, why))
            : entry.conditions.stream()
                .map(condition ->
                    outcomes.getOrDefault(condition, new Outcome(CheckResult.Status.UNKNOWN, null)))
                .toList();
    return new CheckResult.Instance(
        slot.module(),
        slot.key(),
        worst(all.stream().map(Outcome::status)),
        all.stream().map(Outcome::failure).filter(Objects::nonNull).toList());
  }

  private static CheckResult.Status worst(Stream<CheckResult.Status> statuses) {
    return statuses.max(Comparator.naturalOrder()).orElse(CheckResult.Status.PASS);
  }
}
