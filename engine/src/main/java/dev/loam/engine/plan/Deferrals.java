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
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.ResourceChange;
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
import java.util.stream.Collectors;

/**
 * Keeps account of what a plan leaves for a later round, and sees that its objects are left alone.
 */
final class Deferrals {
  private final Configuration configuration;
  private final PriorState prior;
  private final PlannedChanges changes;
  private final Map<Deferral.Subject, String> kept = new HashMap<>();
  private final Map<Node, String> postponed = new ConcurrentHashMap<>();
  private final List<Deferral> all = new ArrayList<>();
  private final Set<ConfigResource> blocks = new TreeSet<>();

  Deferrals(
      Configuration configuration, Deferring deferring, PriorState prior, PlannedChanges changes) {
    this.configuration = configuration;
    this.prior = prior;
    this.changes = changes;
    deferring.kept().forEach(each -> kept.put(each.subject(), each.reason()));
  }

  /** Works on the node unless it has to wait for a later round, and says whether that succeeded. */
  boolean attempt(Node node, BooleanSupplier work) {
    if (!kept.isEmpty() && kept.get(DeferredNodes.subject(node)) instanceof String reason) {
      postponed.put(node, reason);
      return false;
    }
    try {
      return work.getAsBoolean();
    } catch (Postponed e) {
      postponed.put(node, requireNonNull(e.getMessage()));
      return false;
    }
  }

  /** Takes each node that did not succeed, with the one that held it back. */
  List<Deferral> settle(Map<Node, Node> unfinished, Diagnostics diagnostics) {
    unfinished.forEach((node, cause) -> {
      if (postponed.get(cause) instanceof String reason
          && DeferredNodes.subject(node) instanceof Deferral.Subject subject) {
        all.add(
            new Deferral(
                subject,
                node.equals(cause) ? reason : kept.getOrDefault(subject, "it waits for " + cause)));
        if (node instanceof Node.Block(ConfigResource address)) {
          blocks.add(address);
        }
      }
    });
    if (!all.isEmpty()) {
      undoMoves(diagnostics);
      holdDeletions();
      blocks.forEach(block -> warnOfLostTriggers(block, diagnostics));
    }
    return all.stream().sorted(Comparator.comparing(Deferral::subject)).toList();
  }

  /** A move is recorded only by a plan that shows it, and may need the provider. */
  private void undoMoves(Diagnostics diagnostics) {
    List<Moves.Placed> moved =
        blocks.stream()
            .flatMap(block -> prior.moves.at(block).stream())
            .filter(Moves.Placed::moved)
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
