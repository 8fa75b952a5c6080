package dev.loam.views.review;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.CheckResult;
import dev.loam.values.Value;
import dev.loam.views.cause.CauseText;
import dev.loam.views.diagnostic.AlikeErrors;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.text.Totals;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a reviewer is told besides the diffs, by topic. */
public final class Remarks {
  /** In the order in which they are shown. */
  public enum Topic {
    ERRORS("Errors", true),
    UNSETTLED("Unsettled attempts", true),
    FAILED_CHECKS("Failed checks", true),
    WARNINGS("Warnings", false),
    UNKNOWN_CHECKS("Checks that are not decided yet", false),
    DEFERRED("Deferred to a later round", false),
    MOVES("Moves and imports", false),
    NOTES("Read as stored", false);

    private final String title;
    private final boolean grave;

    Topic(String title, boolean grave) {
      this.title = title;
      this.grave = grave;
    }

    public String title() {
      return title;
    }

    public boolean isGrave() {
      return grave;
    }
  }

  /** Both may hold users' text, and the detail may be empty. */
  public record Remark(String heading, String detail) {}

  private static final int MOST_NAMED = 20;

  private final Secrets secrets;
  private final Map<Topic, SequencedSet<Remark>> topics = new EnumMap<>(Topic.class);

  public Remarks(Secrets secrets) {
    this.secrets = secrets;
  }

  /** Only those that have any. */
  public Map<Topic, SequencedSet<Remark>> topics() {
    return topics;
  }

  /** Says "No changes" only with what is wrong all the same. */
  public String headline(List<Plan> plans, boolean failed) {
    if (failed || plans.stream().anyMatch(Plan::errored)) {
      return "Planning failed; this is only a part";
    }
    if (plans.stream().anyMatch(Plan::applyable)) {
      return "Plan: " + plans.stream().map(Totals::of).reduce(Totals::plus).orElseThrow().planned();
    }
    int checks =
        topics.containsKey(Topic.FAILED_CHECKS) ? topics.get(Topic.FAILED_CHECKS).size() : 0;
    return "No changes"
        + (checks > 0
            ? ", but " + (checks == 1 ? "a check fails" : checks + " checks fail")
            : topics.containsKey(Topic.UNSETTLED)
                ? ", but an earlier attempt is unsettled"
                : topics.containsKey(Topic.DEFERRED) ? " yet, but some work is deferred" : "");
  }

  /** All that there is to say of a plan that has not been applied. */
  public void addPlanned(RootReview root) {
    Plan plan = root.plan();
    // A destroy evaluates no condition.
    addChecks(
        root,
        plan.mode() == PlanMode.DESTROY ? List.of() : plan.checks(),
        plan.background().diagnostics());
    addDiagnostics(root.name(), withoutChecks(plan, plan.background().diagnostics()));
    addLeft(root);
    addMoves(root);
    root.notes().forEach(note -> add(Topic.NOTES, root.qualify(note), ""));
  }

  /** The same for the rounds of an apply, of whose checks only the last verdict counts. */
  public void addApplied(
      List<RootReview> rounds, List<CheckResult> checks, List<Diagnostic> reported) {
    RootReview last = rounds.getLast();
    addChecks(last, last.plan().mode() == PlanMode.DESTROY ? List.of() : checks, reported);
    addDiagnostics(
        "",
        withoutChecks(
            last.plan(),
            Stream.concat(
                    rounds.stream()
                        .flatMap(round -> round.plan().background().diagnostics().stream()),
                    reported.stream())
                .toList()));
    addLeft(last);
    rounds.forEach(this::addMoves);
  }

  private static List<Diagnostic> withoutChecks(Plan plan, List<Diagnostic> diagnostics) {
    Set<String> checks =
        plan.checks().stream()
            .filter(result -> result.kind() == CheckResult.Kind.CHECK)
            .flatMap(result -> result.instances().stream().map(result::address))
            .collect(Collectors.toSet());
    return diagnostics.stream()
        .filter(each -> each.isError() || !checks.contains(each.address()))
        .toList();
  }

  /** {@code root} is empty where they need no root's name. */
  public void addDiagnostics(String root, List<Diagnostic> diagnostics) {
    for (boolean errors : List.of(true, false)) {
      for (List<Diagnostic> group :
          AlikeErrors.group(
              DiagnosticText.sorted(diagnostics).stream()
                  .filter(each -> each.isError() == errors)
                  .toList())) {
        Diagnostic first = Shown.of(group.getFirst(), secrets);
        List<String> addresses =
            group.stream().map(Diagnostic::address).filter(Objects::nonNull).distinct().toList();
        add(
            errors ? Topic.ERRORS : Topic.WARNINGS,
            (root.isEmpty() ? "" : root + ": ") + first.summary() + CauseText.place(first.range()),
            paragraphs(
                String.join(", ", addresses.subList(0, Math.min(addresses.size(), MOST_NAMED)))
                    + (addresses.size() > MOST_NAMED
                        ? " and " + (addresses.size() - MOST_NAMED) + " more"
                        : ""),
                first.detail(),
                facts(first)));
      }
    }
  }

  private void addChecks(RootReview root, List<CheckResult> results, List<Diagnostic> diagnostics) {
    Map<String, List<Diagnostic>> about =
        diagnostics.stream()
            .filter(each -> each.address() != null)
            .collect(Collectors.groupingBy(each -> requireNonNull(each.address())));
    for (CheckResult result : results) {
      if (result.status() == CheckResult.Status.UNKNOWN && result.instances().isEmpty()) {
        add(Topic.UNKNOWN_CHECKS, root.qualify(result.address()), "");
      }
      for (CheckResult.Instance instance : result.instances()) {
        String address = result.address(instance);
        List<Diagnostic> told =
            result.kind() == CheckResult.Kind.CHECK
                ? about.getOrDefault(address, List.of())
                : List.of();
        String heading =
            root.qualify(address)
                + (told.isEmpty() ? "" : CauseText.place(told.getFirst().range()));
        switch (instance.status()) {
          case PASS -> {}
          case UNKNOWN -> add(Topic.UNKNOWN_CHECKS, heading, "");
          // A diagnostic was masked while the run's ephemeral values were still known.
          case FAIL, ERROR ->
              add(
                  Topic.FAILED_CHECKS,
                  heading,
                  paragraphs(
                      (told.isEmpty()
                              ? instance.failures().stream().map(secrets::mask)
                              : told.stream()
                                  .map(each -> paragraphs(each.detail(), facts(each)))
                                  .distinct())
                          .toArray(String[]::new)));
        }
      }
    }
  }

  private void addLeft(RootReview root) {
    for (Diagnostic found : UnfinishedCreates.warning(root.plan())) {
      Diagnostic warning = Shown.of(found, secrets);
      add(Topic.UNSETTLED, root.qualify(warning.summary()), warning.detail());
    }
    root.plan()
        .deferred()
        .forEach(deferral -> add(Topic.DEFERRED, root.qualify(deferral.line()), ""));
  }

  private void addMoves(RootReview root) {
    for (ResourceChange change : root.plan().changes()) {
      if (change.moved()) {
        add(
            Topic.MOVES,
            root.qualify(change.previousAddress() + " moves to " + change.address()),
            "");
      }
      if (change.importing() instanceof Importing importing) {
        add(
            Topic.MOVES,
            root.qualify(
                change.address()
                    + " is imported"
                    + (importing.id() == null
                        ? ""
                        : " from " + secrets.mask(Value.of(importing.id()).toString()))),
            "");
      }
    }
  }

  private static String facts(Diagnostic diagnostic) {
    return diagnostic.facts().stream()
        .map(fact -> fact.subject() + " " + fact.statement())
        .collect(Collectors.joining("\n"));
  }

  private static String paragraphs(String... all) {
    return Stream.of(all).filter(each -> !each.isEmpty()).collect(Collectors.joining("\n\n"));
  }

  private void add(Topic topic, String heading, String detail) {
    topics.computeIfAbsent(topic, _ -> new LinkedHashSet<>()).add(new Remark(heading, detail));
  }
}
