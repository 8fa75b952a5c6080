package dev.loam.run.estate;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.root.StateStamp;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The plans of some roots, and their links.
 *
 * @param roots each after those that it reads
 * @param stored the roots whose stored outputs some variable took
 * @param unplanned the roots that failed, or that a failure held back
 * @param remarks the errors and warnings that no root's plan holds, for its reviewers
 */
public record EstatePlan(
    PlanMode mode,
    List<RootPlan> roots,
    List<RootLink> links,
    List<StoredRoot> stored,
    List<RootOutcome> unplanned,
    List<Diagnostic> remarks) {
  public EstatePlan(
      PlanMode mode,
      List<RootPlan> roots,
      List<RootLink> links,
      List<StoredRoot> stored,
      List<RootOutcome> unplanned) {
    this(mode, roots, links, stored, unplanned, List.of());
  }

  public EstatePlan withRemarks(List<Diagnostic> found) {
    return new EstatePlan(mode, roots, links, stored, unplanned, found);
  }

  public record StoredRoot(RootDescription root, StateStamp stamp) {}

  public boolean applyable() {
    return unplanned.isEmpty() && roots.stream().anyMatch(root -> root.plan().applyable());
  }

  public PassOrder order() {
    Map<String, RootPlan.Footprint> footprints = new LinkedHashMap<>();
    roots.forEach(root -> footprints.put(root.name(), root.footprint()));
    return new PassOrder(mode, footprints, links);
  }

  /** The roots that leave something for a later round. */
  public Set<String> incomplete() {
    return roots.stream()
        .filter(root -> !root.plan().deferred().isEmpty())
        .map(RootPlan::name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A sentence for each state that the root read as it is stored, with no plan to go by. */
  public List<String> notes(RootPlan root) {
    if (root.root().linked().isEmpty()
        && root.reads().stream().allMatch(read -> read.stamp() == null)) {
      return List.of();
    }
    Set<String> planned =
        roots.stream()
            .flatMap(each -> Stream.ofNullable(each.address()))
            .collect(Collectors.toSet());
    Stream<String> states =
        root.reads().stream()
            .filter(read ->
                read.stamp() != null
                    && !(mode == PlanMode.DESTROY && planned.contains(read.address())))
            .map(read ->
                "%s reads %s as it is stored, %s."
                    .formatted(
                        read.reader(),
                        requireNonNullElse(read.address(), "its state"),
                        planned.contains(read.address())
                            ? "without waiting for its changes"
                            : "since no root in this plan writes it"));
    Stream<String> variables =
        root.root().linked().stream()
            .flatMap(variable ->
                variable.sources().stream()
                    .map(LinkedVariable.Source::root)
                    .distinct()
                    .filter(name ->
                        mode != PlanMode.DESTROY
                            && links.stream()
                                .noneMatch(link ->
                                    link.reader().equals(root.name())
                                        && link.upstream().equals(name)))
                    .map(name ->
                        "var.%s reads the root %s as it is stored."
                            .formatted(variable.name(), name)));
    return Stream.concat(states, variables).toList();
  }
}
