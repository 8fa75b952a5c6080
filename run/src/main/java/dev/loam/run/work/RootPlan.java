package dev.loam.run.work;

import dev.loam.engine.eval.Upstreams;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.StoredObject;
import dev.loam.run.link.Veil;
import dev.loam.run.manifest.RootDescription;
import dev.loam.storage.format.SavedPlan;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One root's part of an estate's plan: an ordinary saved plan, and what ties it to the others.
 *
 * @param createdFirst the outputs through which {@code create_before_destroy} came in
 */
public record RootPlan(
    RootDescription root,
    @Nullable String address,
    SavedPlan saved,
    List<StateRead> reads,
    Veil veil,
    Set<String> createdFirst) {
  /**
   * All of a plan that decides the order among roots.
   *
   * @param disturbs whether it deletes or updates anything that readers may be using
   * @param deletesLast whether it has an object that stays until its successor is in place
   * @param deletesFirst whether it has a deletion that one of its own changes waits for
   */
  public record Footprint(
      boolean applyable,
      boolean disturbs,
      boolean deletes,
      boolean deletesLast,
      boolean deletesFirst,
      boolean defers) {}

  public String name() {
    return root.name();
  }

  public Plan plan() {
    return saved.plan();
  }

  public Footprint footprint() {
    List<ResourceChange> deletions = deletions();
    return new Footprint(
        plan().applyable(),
        !deletions.isEmpty()
            || plan().changes().stream().anyMatch(change -> change.action() == Action.UPDATE),
        !deletions.isEmpty(),
        deletions.stream().anyMatch(this::goesLast),
        deletesFirst(deletions),
        !plan().deferred().isEmpty());
  }

  boolean goesLast(ResourceChange deletion) {
    return deletion.action() == Action.CREATE_THEN_DELETE
        || !deletion.address().isCurrent()
        || (deletion.action() == Action.DELETE
            && plan().prior().objects().get(deletion.address()) instanceof StoredObject object
            && object.createBeforeDestroy());
  }

  private boolean deletesFirst(List<ResourceChange> deletions) {
    Set<ConfigResource> written = new HashSet<>();
    Set<ConfigResource> used = new HashSet<>();
    for (ResourceChange change : plan().changes()) {
      if (change.action().creates() || change.action() == Action.UPDATE) {
        written.add(change.address().resource().config());
        used.addAll(change.recordedDependencies());
      }
    }
    return deletions.stream()
        .filter(deletion -> !goesLast(deletion))
        .anyMatch(deletion ->
            deletion.action().isReplace()
                || used.contains(deletion.address().resource().config())
                || deletion.recordedDependencies().stream().anyMatch(written::contains));
  }

  List<ResourceChange> deletions() {
    return plan().changes().stream()
        .filter(change -> change.action().deletes() && change.address().name().isManaged())
        .toList();
  }

  /** Whether some state's place will be known only during the apply. */
  public boolean hasOpenLinks() {
    Set<InstanceAddress> placed =
        reads.stream()
            .filter(read -> !read.former())
            .map(StateRead::reader)
            .collect(Collectors.toSet());
    return plan().changes().stream()
        .anyMatch(change ->
            Upstreams.isLink(change.address().name())
                && !placed.contains(change.address().instance()));
  }

  public RootView view() {
    Plan plan = plan();
    Map<String, OutputValue> before = new HashMap<>(plan.prior().outputs());
    Map<String, OutputValue> after = new HashMap<>(before);
    plan.outputs()
        .forEach((name, change) -> {
          before.compute(
              name,
              (_, _) ->
                  change.before().isNull()
                      ? null
                      : new OutputValue(change.before(), change.wasSensitive()));
          // A refresh leaves an output that it cannot tell as it is.
          if (plan.mode() != PlanMode.REFRESH_ONLY || change.after().isWhollyKnown()) {
            after.compute(
                name,
                (_, _) ->
                    change.after().isNull()
                        ? null
                        : new OutputValue(change.after(), change.sensitive()));
          }
        });
    Set<String> deferred = new TreeSet<>();
    for (Deferral deferral : plan.deferred()) {
      if (deferral.subject() instanceof Deferral.OfOutput(String name)) {
        deferred.add(name);
        after.put(name, new OutputValue(Value.DYNAMIC, false));
      }
    }
    return new RootView(
        name(),
        address,
        veil.over(NameMap.copyOf(before)),
        veil.over(NameMap.copyOf(after)),
        deferred,
        plan.changes().stream()
            .anyMatch(
                change -> change.action() != Action.NO_OP && change.address().name().isManaged()),
        !plan.deferred().isEmpty());
  }
}
