package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.task.Supervisor;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Brings the state up to date before a destroy: objects are refreshed, and data sources read.
 *
 * <p>As in Terraform, a data source that waits for an edit which was never applied is not read. So
 * the changes that such edits ask for are worked out, and then thrown away. A mistake in them does
 * not stop the destroy, and what providers are configured from ignores them.
 */
final class Survey {
  private final Configuration configuration;
  private final Groundwork ground;
  private final Supervisor supervisor;
  private final PlannedChanges unapplied = new PlannedChanges();
  private final InstancePlanner instances;
  private final ReadPlanner reads;
  private final Set<Node> essential = new HashSet<>();
  private final Set<Node> done = ConcurrentHashMap.newKeySet();
  private final Map<ObjectAddress, LiveObject> found = new ConcurrentHashMap<>();

  Survey(Configuration configuration, Groundwork ground) {
    this.configuration = configuration;
    this.ground = ground;
    supervisor = ground.pass.supervisor();
    instances = ground.instancePlanner(unapplied);
    reads = ground.readPlanner(unapplied);
  }

  void run() {
    ReferenceGraph graph = ground.graph;
    List<Node> roots = new ArrayList<>();
    graph.nodes().stream().filter(Node.ProviderSetup.class::isInstance).forEach(roots::add);
    graph
        .resources()
        .forEach(block -> roots.addAll(Teardown.protection(configuration, graph, block)));
    essential.addAll(Teardown.graph(graph, ResourceName::isManaged).closure(roots));
    ground.walkRefreshing(
        graph.closure(ground.selection.nodes().stream().filter(Survey::isWanted).toList()),
        node -> done.add(node) && visit(node));
  }

  boolean hasWorkedOut(Node node) {
    return done.contains(node);
  }

  /** The object as it was just refreshed, if it was. */
  @Nullable LiveObject found(ObjectAddress address) {
    return found.get(address);
  }

  /** An ephemeral resource is opened only if something else needs it. */
  private static boolean isWanted(Node node) {
    return switch (node) {
      case Node.Block(ConfigResource address) ->
          address.name().isManaged() || address.name().mode() == ResourceMode.DATA;
      case Node.Input _ -> true;
      case Node.Result _ -> node.module().isRoot();
      default -> false;
    };
  }

  private boolean visit(Node node) {
    if (node instanceof Node.Named named
        && !(node instanceof Node.Input)
        && !essential.contains(node)) {
      return ground.pass.inEachFrame(
          node,
          frame -> supervisor.tolerate(node, () -> ground.pass.values().evaluate(named, frame)));
    }
    return ground.pass.run(node, this::block);
  }

  private boolean block(ConfigResource address) {
    Rosters.Roster roster = ground.rosters.of(address);
    boolean needed = essential.contains(new Node.Block(address));
    return ground.perform(
        switch (address.name().mode()) {
          case MANAGED ->
              roster.steps(seat -> configured(seat, needed), stray -> unclaimed(stray, needed));
          case DATA ->
              needed
                  ? roster.steps(seat -> read(address, seat), _ -> {})
                  : reads.steps(address, roster);
          case ACTION, LIST -> List.of();
          case EPHEMERAL ->
              roster.steps(seat -> ground.pass.ephemerals().open(seat.member(), false), _ -> {});
        });
  }

  private void configured(Rosters.Seat seat, boolean needed) {
    Member member = seat.member();
    LiveObject object = ground.refresher.find(member.subject(), seat.stored(), null);
    found.put(member.address(), object);
    boolean planned =
        supervisor.tolerate(
            member.address(), () -> instances.plan(member, seat.stored(), object, null));
    if (!planned) {
      unapplied.notePending(member.address());
    }
    if (needed || !planned) {
      if (object.exists()) {
        member.publish(object.marked());
      } else {
        member.publishUnknown();
      }
    }
  }

  private void unclaimed(Rosters.Stray stray, boolean needed) {
    ObjectAddress address = stray.subject().address();
    LiveObject object =
        ground.removals.forgets(address.resource().config())
            ? ground.refresher.upgrade(stray.subject(), stray.stored())
            : ground.refresher.refresh(stray.subject(), stray.stored());
    found.put(address, object);
    if (object.exists()) {
      unapplied.notePending(address);
      if (needed) {
        ground.pass.frames().publish(address, object.marked());
      }
    }
  }

  /**
   * A provider needs this result, so one that would wait is tried all the same. If it cannot be
   * had, the last one is better than none.
   */
  private void read(ConfigResource address, Rosters.Seat seat) {
    Member member = seat.member();
    Value config = member.configuration();
    if (config.isWhollyKnown() && !reads.waits(address, member)) {
      reads.read(member, config);
    } else if (!config.isWhollyKnown()
        || !supervisor.tolerate(member.address(), () -> reads.read(member, config))) {
      member.publishUnknown();
      if (seat.stored() instanceof Moves.Placed stale) {
        Recall.object(
            ground.pass.frames(), ground.pass.subjects(), stale.address(), stale.object());
      }
    }
  }
}
