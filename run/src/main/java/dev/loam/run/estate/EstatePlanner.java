package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.root.PlanOptions;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import dev.loam.run.work.StateRead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans each chosen root as soon as those that it reads are planned. */
public final class EstatePlanner {
  /** {@code diagnostics} are by root. */
  public record Planned(EstatePlan plan, Map<String, List<Diagnostic>> diagnostics) {}

  /** With neither a result nor a cause, the root was not wanted. */
  private record Verdict(
      RootRunner.@Nullable PlanResult result, @Nullable RootView view, @Nullable String failure) {
    static final Verdict UNWANTED = new Verdict(null, null, null);
  }

  private final Estate estate;
  private final RootRunner runner;
  private final Map<String, PlanOptions> chosen;
  private final PlanOptions others;
  private final LinkUses uses;
  private final StoredOutputs outputs;
  private final Map<String, Set<String>> createdFirst;
  private final Digraph<String> order = new Digraph<>();
  private final Map<String, List<RootLink>> links = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<Verdict>> verdicts = new HashMap<>();
  private final Map<String, RootRunner.Stored> stored = new ConcurrentHashMap<>();

  private EstatePlanner(
      Estate estate, RootRunner runner, Map<String, PlanOptions> chosen, PlanOptions others) {
    this.estate = estate;
    this.runner = runner;
    this.chosen = chosen;
    this.others = others;
    uses = new LinkUses(estate);
    outputs = new StoredOutputs(estate, runner);
    createdFirst = uses.createdFirst();
    for (String name : estate.sorted()) {
      order.add(name);
      links.put(name, estate.links(name));
      estate.links(name).forEach(link -> order.require(name, link.upstream()));
      verdicts.put(name, new CompletableFuture<>());
    }
  }

  /** {@code others} is for the readers that come along. The estate must have passed its checks. */
  public static Planned plan(
      Estate estate, RootRunner runner, Map<String, PlanOptions> chosen, PlanOptions others) {
    return new EstatePlanner(estate, runner, chosen, others).run();
  }

  private Planned run() {
    EstateSite.each(
        estate.sorted(), name -> requireNonNull(verdicts.get(name)).complete(attempt(name)));
    List<RootPlan> plans = new ArrayList<>();
    List<RootOutcome> unplanned = new ArrayList<>();
    Map<String, List<Diagnostic>> diagnostics = new LinkedHashMap<>();
    for (String name : order.sorted()) {
      Verdict verdict = verdict(name);
      if (verdict.result() instanceof RootRunner.PlanResult result) {
        Stream.ofNullable(result.plan()).forEach(plans::add);
        diagnostics.put(name, result.diagnostics());
      }
      if (verdict.failure() instanceof String cause) {
        boolean failed =
            diagnostics.getOrDefault(name, List.of()).stream().anyMatch(Diagnostic::isError);
        unplanned.add(
            new RootOutcome(
                name,
                failed ? RootOutcome.Status.FAILED : RootOutcome.Status.NOT_ATTEMPTED,
                cause.equals(name) ? null : cause,
                ApplyAccount.NOTHING));
      }
    }
    return new Planned(
        new EstatePlan(
            others.mode(),
            plans,
            among(plans),
            new TreeMap<>(stored)
                .entrySet().stream()
                    .map(each ->
                        new EstatePlan.StoredRoot(
                            estate.root(each.getKey()).root(), each.getValue().stamp()))
                    .toList(),
            unplanned),
        diagnostics);
  }

  private List<RootLink> among(List<RootPlan> plans) {
    Set<String> names = plans.stream().map(RootPlan::name).collect(Collectors.toSet());
    return plans.stream()
        .flatMap(plan ->
            Stream.concat(
                links(plan.name()).stream(),
                found(plan.root(), plan.reads(), RootLink.Kind.FORMER).stream()))
        .filter(link -> names.contains(link.upstream()))
        .toList();
  }

  private Verdict verdict(String name) {
    return requireNonNull(verdicts.get(name)).join();
  }

  private List<RootLink> links(String name) {
    return links.getOrDefault(name, List.of());
  }

  private Verdict attempt(String name) {
    try {
      return decide(estate.root(name).root());
    } catch (RuntimeException | Error e) {
      return new Verdict(
          new RootRunner.PlanResult(null, List.of(), estate.root(name).site().describe(e)),
          null,
          name);
    }
  }

  private Verdict decide(RootDescription root) {
    String name = root.name();
    // A destroy changes no output before its readers are gone, so they see the stored ones.
    boolean destroys = others.mode() == PlanMode.DESTROY;
    while (true) {
      List<RootLink> known = links(name);
      Map<String, RootView> planned = new LinkedHashMap<>();
      for (RootLink link : destroys ? List.<RootLink>of() : known) {
        Verdict upstream = verdict(link.upstream());
        if (upstream.failure() != null
            && (chosen.containsKey(name) || link.kind() != RootLink.Kind.AFTER)) {
          return new Verdict(null, null, upstream.failure());
        }
        if (upstream.view() instanceof RootView view) {
          planned.put(view.root(), view);
        }
      }
      if (!chosen.containsKey(name)
          && (others.mode() == PlanMode.INVOKE || !comesAlong(name, planned))) {
        return Verdict.UNWANTED;
      }
      RootRunner.PlanResult result =
          runner.plan(
              new RootRunner.PlanJob(
                  root,
                  chosen.getOrDefault(name, others),
                  known,
                  List.copyOf(planned.values()),
                  storedFor(root, planned.keySet()),
                  createdFirst.getOrDefault(name, Set.of())));
      // Some places are known only once data sources are read, or upstream roots planned.
      List<RootLink> more =
          found(root, result.reads(), RootLink.Kind.DATA).stream()
              .filter(link ->
                  known.stream()
                      .noneMatch(old ->
                          old.upstream().equals(link.upstream())
                              && old.through().equals(link.through())))
              .toList();
      more.forEach(this::add);
      if (destroys
          || more.stream().allMatch(link -> verdict(link.upstream()).equals(Verdict.UNWANTED))) {
        return result.failed()
            ? new Verdict(result, null, name)
            : new Verdict(
                result, requireNonNull(result.plan()).view().below(planned.values()), null);
      }
    }
  }

  /** A reader comes along if it uses an output that changes. */
  private boolean comesAlong(String name, Map<String, RootView> planned) {
    return links(name).stream()
        .anyMatch(link ->
            planned.get(link.upstream()) instanceof RootView view
                && uses.usesAny(link, view.changed()));
  }

  private List<RootView> storedFor(RootDescription root, Set<String> planned) {
    Set<String> taken =
        root.linked().stream()
            .flatMap(variable -> variable.sources().stream())
            .map(LinkedVariable.Source::root)
            .filter(name -> !planned.contains(name))
            .collect(Collectors.toSet());
    taken.forEach(name -> stored.put(name, outputs.of(name)));
    return Stream.concat(
            taken.stream().map(name -> outputs.of(name).view()),
            links(root.name()).stream()
                .filter(link -> link.kind() == RootLink.Kind.DATA)
                .map(RootLink::upstream)
                .distinct()
                .filter(name -> !planned.contains(name) && !taken.contains(name))
                .flatMap(outputs::ifHiding))
        .toList();
  }

  private List<RootLink> found(RootDescription root, List<StateRead> reads, RootLink.Kind kind) {
    Set<RootLink> found = new LinkedHashSet<>();
    for (StateRead read : reads) {
      if (read.former() == (kind == RootLink.Kind.FORMER)
          && estate.awaited(root, read.address()) instanceof String upstream) {
        ConfigResource block = read.reader().resource().config();
        found.add(
            new RootLink(
                root.name(),
                upstream,
                kind,
                block.toString(),
                estate.root(root.name()).remotes().stream()
                    .filter(remote -> remote.block().equals(block))
                    .map(remote -> remote.range().toString())
                    .findFirst()
                    .orElse("its state")));
      }
    }
    return List.copyOf(found);
  }

  private synchronized void add(RootLink link) {
    Set<String> above = order.closure(List.of(link.upstream()));
    if (above.contains(link.reader())) {
      List<String> chain =
          Stream.concat(
                  Stream.of(link.reader()),
                  order.chain(link.upstream(), link.reader(), above).stream())
              .toList();
      throw new DiagnosticException(
          EstateChecks.cycle(
              EstateChecks.steps(
                  chain, name -> name.equals(link.reader()) ? List.of(link) : links(name))));
    }
    order.require(link.reader(), link.upstream());
    links.put(
        link.reader(), Stream.concat(links(link.reader()).stream(), Stream.of(link)).toList());
  }
}
