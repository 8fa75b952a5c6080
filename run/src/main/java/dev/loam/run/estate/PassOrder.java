package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.engine.order.Portion;
import dev.loam.model.plan.PlanMode;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The passes over an estate's roots, in the order of one configuration: a reader's object is
 * deleted before the one that it used, an upstream's changes go before its readers', and a
 * superseded object stays until its readers have moved off it. It follows from the footprints and
 * the links alone.
 */
public final class PassOrder {
  public record RootPass(String root, Portion.Stage stage) {}

  /** How long a pass took, and how much of that a pipelined one would have saved. */
  public record Timing(Duration taken, Duration avoidable) {}

  private final Map<String, RootPlan.Footprint> roots;
  private final Map<String, List<RootLink>> links = new HashMap<>();
  private final Digraph<RootPass> passes = new Digraph<>();
  private final Set<String> stirring = new HashSet<>();
  private final Set<String> disturbing = new HashSet<>();
  private final Set<String> pressed = new HashSet<>();
  private final Set<String> readersDefer = new HashSet<>();
  private final Set<String> readersChange = new HashSet<>();
  private final Set<String> readersDeleteLast = new HashSet<>();

  public PassOrder(PlanMode mode, Map<String, RootPlan.Footprint> roots, List<RootLink> all) {
    this.roots = roots;
    Digraph<String> order = new Digraph<>();
    roots.keySet().forEach(order::add);
    // A link that is gone gives way where the dependency has since been turned round.
    all.stream()
        .sorted(Comparator.comparing(link -> link.kind() == RootLink.Kind.FORMER))
        .forEach(link -> {
          if (link.kind() != RootLink.Kind.FORMER
              || !order.closure(List.of(link.upstream())).contains(link.reader())) {
            order.require(link.reader(), link.upstream());
            links.computeIfAbsent(link.reader(), _ -> new ArrayList<>()).add(link);
          }
        });
    List<String> sorted = order.sorted();
    sorted.forEach(root -> passes.add(main(root)));
    if (mode == PlanMode.DESTROY) {
      sorted.forEach(
          root -> links(root).forEach(link -> passes.require(main(link.upstream()), main(root))));
    } else {
      sorted.forEach(this::followUpstreams);
      sorted.reversed().forEach(this::followReaders);
    }
  }

  private void followUpstreams(String root) {
    RootPlan.Footprint own = footprint(root);
    passes.require(main(root), new RootPass(root, Portion.Stage.EARLY));
    passes.require(new RootPass(root, Portion.Stage.LATE), main(root));
    for (RootLink link : links(root)) {
      if (stirring.contains(link.upstream()) && link.kind() != RootLink.Kind.FORMER) {
        stirring.add(root);
        passes.require(main(root), main(link.upstream()));
      }
      if (pressed.contains(link.upstream()) || footprint(link.upstream()).deletesFirst()) {
        pressed.add(root);
      }
      if (disturbing.contains(link.upstream())) {
        disturbing.add(root);
        passes.require(
            new RootPass(link.upstream(), Portion.Stage.EARLY),
            new RootPass(root, Portion.Stage.EARLY));
      }
    }
    if (own.applyable()) {
      stirring.add(root);
    }
    if (own.disturbs()) {
      disturbing.add(root);
    }
  }

  private void followReaders(String root) {
    for (RootLink link : links(root)) {
      if (footprint(root).applyable() || readersChange.contains(root)) {
        readersChange.add(link.upstream());
        passes.require(
            new RootPass(link.upstream(), Portion.Stage.LATE),
            new RootPass(root, Portion.Stage.LATE));
      }
      if (footprint(root).defers() || readersDefer.contains(root)) {
        readersDefer.add(link.upstream());
      }
      if (footprint(root).deletesLast() || readersDeleteLast.contains(root)) {
        readersDeleteLast.add(link.upstream());
      }
    }
  }

  private static RootPass main(String root) {
    return new RootPass(root, Portion.Stage.MAIN);
  }

  private RootPlan.Footprint footprint(String root) {
    return requireNonNull(roots.get(root));
  }

  public Digraph<RootPass> passes() {
    return passes;
  }

  public List<RootLink> links(String reader) {
    return links.getOrDefault(reader, List.of());
  }

  /** Whether a pass has nothing to do but pass the order on. */
  public boolean isIdle(RootPass pass) {
    return switch (pass.stage()) {
      case EARLY -> !footprint(pass.root()).deletes() || disturbed(pass.root()).isEmpty();
      case MAIN -> false;
      case LATE -> kept(pass.root()) == Portion.Kept.NOTHING || keepsForLater(pass.root());
    };
  }

  /** A reader's object that goes last may be using any of the upstream's, flagged or not. */
  public Portion.Kept kept(String root) {
    if (keepsForLater(root)) {
      return Portion.Kept.EVERYTHING;
    }
    return !footprint(root).deletes() || !readersChange.contains(root)
        ? Portion.Kept.NOTHING
        : readersDeleteLast.contains(root) ? Portion.Kept.EVERYTHING : Portion.Kept.SUPERSEDED;
  }

  /**
   * Whether its last deletions wait for a later round, since a reader's deferred part may use them.
   */
  public boolean keepsForLater(String root) {
    return footprint(root).deletes() && readersDefer.contains(root);
  }

  /** Whether some root above it has a deletion that cannot wait for the late pass. */
  public boolean isPressed(String root) {
    return pressed.contains(root);
  }

  public List<RootLink> disturbed(String reader) {
    return links(reader).stream().filter(link -> disturbing.contains(link.upstream())).toList();
  }

  /**
   * How much sooner the last pass would have ended. A saving beside a slower root gains nothing.
   */
  public Duration avoidableWaits(Map<RootPass, Timing> timings) {
    return longestChain(timings, Timing::taken)
        .minus(longestChain(timings, each -> each.taken().minus(each.avoidable())));
  }

  private Duration longestChain(Map<RootPass, Timing> timings, Function<Timing, Duration> length) {
    return Duration.ofSeconds(
        passes
            .remaining(pass ->
                timings.get(pass) instanceof Timing timing
                    ? (int) length.apply(timing).toSeconds()
                    : 0)
            .values()
            .stream()
            .reduce(0, Math::max));
  }
}
