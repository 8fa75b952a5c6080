package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.Resource;
import dev.loam.engine.move.Moves;
import dev.loam.engine.select.DeferredNodes;
import dev.loam.engine.task.Postponed;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.DeferredException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps account of what a plan leaves for a later round, and sees that its objects are left alone.
 */
final class Deferrals {
  private final Configuration configuration;
  private final PriorState prior;
  private final PlannedChanges changes;
  private final Map<Deferral.Subject, Deferral> kept = new HashMap<>();
  private final Map<Node, Postponed> postponed = new ConcurrentHashMap<>();
  private final Map<InstanceAddress, Deferral> instances = new ConcurrentHashMap<>();
  private final Set<Node> partial = ConcurrentHashMap.newKeySet();
  private final List<Deferral> all = new ArrayList<>();
  private final Set<ConfigResource> blocks = new TreeSet<>();

  Deferrals(
      Configuration configuration, Deferring deferring, PriorState prior, PlannedChanges changes) {
    this.configuration = configuration;
    this.prior = prior;
    this.changes = changes;
    deferring.kept().forEach(each -> kept.put(each.subject(), each));
  }

  /** Works on the node unless it has to wait for a later round, and says whether that succeeded. */
  boolean attempt(Node node, BooleanSupplier work) {
    if (!kept.isEmpty() && kept.get(DeferredNodes.subject(node)) instanceof Deferral earlier) {
      postponed.put(node, new Postponed(earlier.cause(), earlier.reason()));
      return false;
    }
    try {
      return work.getAsBoolean();
    } catch (Postponed e) {
      postponed.put(node, e);
      return false;
    }
  }

  /**
   * An instance that its provider puts off holds back what reads its block, but not its siblings.
   */
  boolean perform(
      ConfigResource block, List<InstanceStep> steps, Predicate<List<InstanceStep>> perform) {
    return perform.test(
            steps.stream()
                .map(step -> new InstanceStep(step.subject(), () -> attempt(step)))
                .toList())
        && !partial.contains(new Node.Block(block));
  }

  private void attempt(InstanceStep step) {
    InstanceAddress address = step.subject().address().instance();
    Deferral deferral = kept.isEmpty() ? null : kept.get(new Deferral.OfInstance(address));
    if (deferral == null) {
      try {
        step.work().run();
        return;
      } catch (DeferredException e) {
        deferral =
            new Deferral(
                new Deferral.OfInstance(address), e.why(), DeferredException.reason(e.why()));
      }
    }
    instances.put(address, deferral);
    partial.add(new Node.Block(address.resource().config()));
  }

  /** The resources that have been planned to change, though their actions have to wait. */
  List<Deferral> withoutTheirActions(Map<Node, Node> unfinished) {
    List<Deferral> found = new ArrayList<>();
    unfinished.forEach((node, cause) -> {
      if (node instanceof Node.Triggering(ConfigResource address)
          && isDeferred(cause)
          && mayTrigger(address)) {
        Deferral.Subject subject = new Deferral.OfResource(address);
        found.add(
            node.equals(cause)
                ? own(subject, cause)
                : new Deferral(
                    subject, Deferral.Cause.DEFERRED_PREREQ, "its actions wait for " + cause));
      }
    });
    return found;
  }

  private boolean mayTrigger(ConfigResource address) {
    List<Invocation.Moment> events =
        requireNonNull(configuration.resource(address)).lifecycle().actionTriggers().stream()
            .flatMap(trigger -> trigger.events().stream())
            .toList();
    return changes.sorted().stream()
        .anyMatch(change ->
            change.address().resource().config().equals(address)
                && events.stream().anyMatch(event -> event.comesWith(change.action())));
  }

  private boolean isDeferred(Node node) {
    return postponed.containsKey(node) || partial.contains(node);
  }

  private Deferral own(Deferral.Subject subject, Node node) {
    Postponed why = requireNonNull(postponed.get(node));
    return new Deferral(subject, why.why(), requireNonNull(why.getMessage()));
  }

  /** Takes each node that did not succeed, with the one that held it back. */
  List<Deferral> settle(Map<Node, Node> unfinished, Diagnostics diagnostics) {
    unfinished.forEach((node, cause) -> {
      if (isDeferred(cause)
          && !partial.contains(node)
          && DeferredNodes.subject(node) instanceof Deferral.Subject subject) {
        all.add(
            node.equals(cause)
                ? own(subject, node)
                : kept.getOrDefault(
                    subject,
                    new Deferral(
                        subject, Deferral.Cause.DEFERRED_PREREQ, "it waits for " + cause)));
        if (node instanceof Node.Block(ConfigResource address)) {
          blocks.add(address);
        }
      }
    });
    all.addAll(instances.values());
    if (!all.isEmpty()) {
      changes.withdraw(instances.keySet());
      undoImports();
      undoMoves(diagnostics);
      holdDeletions();
      blocks.forEach(block -> warnOfLostTriggers(block, diagnostics));
    }
    return all.stream().sorted(Comparator.comparing(Deferral::subject)).toList();
  }

  /** An object may have been imported before its provider put its plan off. */
  private void undoImports() {
    Set<ObjectAddress> stored =
        prior.moves.all().stream().map(Moves.Placed::address).collect(Collectors.toSet());
    instances.keySet().stream()
        .map(InstanceAddress::current)
        .filter(address -> !stored.contains(address))
        .forEach(prior.objects::remove);
  }

  /** A move is recorded only by a plan that shows it, and may need the provider. */
  private void undoMoves(Diagnostics diagnostics) {
    List<Moves.Placed> moved =
        prior.moves.all().stream()
            .filter(Moves.Placed::moved)
            .filter(placed ->
                blocks.contains(placed.address().resource().config())
                    || instances.containsKey(placed.address().instance()))
            .toList();
    moved.forEach(placed -> prior.objects.remove(placed.address()));
    for (Moves.Placed placed : moved) {
      ObjectAddress old = new ObjectAddress(placed.previous(), placed.address().deposed());
      if (changes.get(old) != null || prior.objects.containsKey(old)) {
        diagnostics.error(
            "A deferred move is in the way",
            "%s moves to %s, which cannot be planned yet, and another object takes its place. Apply the move first, apart from the change that makes it wait."
                .formatted(old, placed.address()),
            null);
      } else {
        prior.objects.put(old, prior.stored.objects().getOrDefault(old, placed.object()));
      }
    }
  }

  /** What a deferred object depends on must outlast it, should a later round delete that too. */
  private void holdDeletions() {
    Map<ConfigResource, List<ResourceChange>> deletions =
        changes.sorted().stream()
            .filter(change -> change.action() == Action.DELETE)
            .collect(
                Collectors.groupingBy(
                    change -> change.address().resource().config(),
                    HashMap::new,
                    Collectors.toList()));
    Deque<ConfigResource> open = new ArrayDeque<>(blocks);
    instances.keySet().stream()
        .map(address -> address.resource().config())
        .distinct()
        .sorted()
        .forEach(open::add);
    while (!open.isEmpty()) {
      ConfigResource user = open.remove();
      for (Moves.Placed placed : prior.moves.at(user)) {
        for (ConfigResource dependency : prior.moves.follow(placed.object().dependencies())) {
          if (deletions.remove(dependency) instanceof List<ResourceChange> held) {
            open.add(dependency);
            held.forEach(change -> {
              changes.withdraw(change.address());
              all.add(
                  new Deferral(
                      new Deferral.OfDeletion(change.address()),
                      Deferral.Cause.DEFERRED_PREREQ,
                      "it is to be destroyed, but " + user + " was using it"));
            });
          }
        }
      }
    }
  }

  private void warnOfLostTriggers(ConfigResource address, Diagnostics diagnostics) {
    if (!(configuration.resource(address) instanceof Resource block)
        || prior.moves.at(address).isEmpty()) {
      return;
    }
    for (Lifecycle.Trigger trigger : block.lifecycle().replaceTriggeredBy()) {
      if (prior.moves.at(address).stream()
          .anyMatch(placed ->
              changes.isModified(
                  new ResourceAddress(placed.address().resource().module(), trigger.resource())))) {
        diagnostics.warning(
            "A deferred resource will miss its trigger",
            "%s changes in this round, so the round that plans %s will see no change in it. To replace the instances all the same, name them with -replace."
                .formatted(trigger.resource(), address),
            trigger.range());
      }
    }
  }
}
