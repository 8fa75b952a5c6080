package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.move.Moves;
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
import java.util.stream.Collectors;

/**
 * Keeps account of what a plan leaves for a later round, and sees that its objects are left alone.
 */
final class Deferrals {
  private final Draft draft;
  private final Phase phase;
  private final Map<String, String> kept = new HashMap<>();
  private final List<Deferral> all = new ArrayList<>();
  private final Set<ConfigResource> blocks = new TreeSet<>();

  Deferrals(Draft draft) {
    this.draft = draft;
    this.phase = draft.phase;
    draft.request.deferring().kept().stream()
        .filter(each -> each.kind() != Deferral.Kind.DELETION)
        .forEach(each -> kept.put(each.subject(), each.reason()));
    if (draft.request.deferring().allowed()) {
      phase.allowPostponing();
    }
  }

  /** Whether the node may be worked out in this round. */
  boolean admits(Node node) {
    if (!kept.isEmpty() && kept.get(node.toString()) instanceof String reason) {
      phase.postponed().put(node, reason);
      return false;
    }
    return true;
  }

  List<Deferral> list() {
    return List.copyOf(all);
  }

  /** Takes each node that did not succeed, with the one that held it back. */
  void settle(Map<Node, Node> unfinished) {
    unfinished.forEach((node, cause) -> {
      if (phase.postponed().get(cause) instanceof String reason) {
        all.add(
            new Deferral(
                kindOf(node),
                node.toString(),
                node.equals(cause)
                    ? reason
                    : kept.getOrDefault(node.toString(), "it waits for " + cause)));
        if (node instanceof Node.Block(ConfigResource address)) {
          blocks.add(address);
        }
      }
    });
    if (all.isEmpty()) {
      return;
    }
    undoMoves();
    holdDeletions();
    blocks.forEach(this::warnOfLostTriggers);
    all.sort(Comparator.comparing(Deferral::kind).thenComparing(Deferral::subject));
  }

  private static Deferral.Kind kindOf(Node node) {
    return switch (node) {
      case Node.Block _ -> Deferral.Kind.RESOURCE;
      case Node.Call _ -> Deferral.Kind.MODULE;
      case Node.ProviderSetup _ -> Deferral.Kind.PROVIDER;
      case Node.Result _ when node.module().isRoot() -> Deferral.Kind.OUTPUT;
      default -> Deferral.Kind.VALUE;
    };
  }

  /** A move is recorded only by a plan that shows it, and may need the provider. */
  private void undoMoves() {
    List<Moves.Placed> moved =
        blocks.stream()
            .flatMap(block -> draft.moves.at(block).stream())
            .filter(Moves.Placed::moved)
            .toList();
    moved.forEach(placed -> draft.prior.remove(placed.address()));
    for (Moves.Placed placed : moved) {
      ObjectAddress old = new ObjectAddress(placed.previous(), placed.address().deposed());
      if (draft.changes.containsKey(old) || draft.prior.containsKey(old)) {
        phase
            .diagnostics()
            .error(
                "A deferred move is in the way",
                "%s moves to %s, which cannot be planned yet, and another object takes its place. Apply the move first, apart from the change that makes it wait."
                    .formatted(old, placed.address()),
                null);
      } else {
        draft.prior.put(old, draft.request.state().objects().getOrDefault(old, placed.object()));
      }
    }
  }

  /** What a deferred object depends on must outlast it, should a later round delete that too. */
  private void holdDeletions() {
    Map<ConfigResource, List<ResourceChange>> deletions =
        draft.changes.values().stream()
            .filter(change -> change.action() == Action.DELETE)
            .collect(
                Collectors.groupingBy(
                    change -> change.address().resource().config(),
                    HashMap::new,
                    Collectors.toList()));
    Deque<ConfigResource> open = new ArrayDeque<>(blocks);
    while (!open.isEmpty()) {
      ConfigResource user = open.remove();
      for (Moves.Placed placed : draft.moves.at(user)) {
        for (ConfigResource dependency : draft.moves.follow(placed.object().dependencies())) {
          if (deletions.remove(dependency) instanceof List<ResourceChange> held) {
            open.add(dependency);
            held.forEach(change -> {
              draft.changes.remove(change.address());
              all.add(
                  new Deferral(
                      Deferral.Kind.DELETION,
                      change.address().toString(),
                      "it is to be destroyed, but " + user + " was using it"));
            });
          }
        }
      }
    }
  }

  private void warnOfLostTriggers(ConfigResource address) {
    if (!(phase.configuration().resource(address) instanceof Resource block)
        || draft.moves.at(address).isEmpty()) {
      return;
    }
    for (Lifecycle.Trigger trigger : block.lifecycle().replaceTriggeredBy()) {
      if (draft.moves.at(address).stream()
          .anyMatch(placed ->
              draft.isModified(
                  new ResourceAddress(placed.address().resource().module(), trigger.resource())))) {
        phase
            .diagnostics()
            .warning(
                "A deferred resource will miss its trigger",
                "%s changes in this round, so the round that plans %s will see no change in it. To replace the instances all the same, name them with -replace."
                    .formatted(trigger.resource(), address),
                trigger.range());
      }
    }
  }
}
