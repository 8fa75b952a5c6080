package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one stored object up to its provider's schema and up to date, puts it into the prior
 * state, and notes how it drifted. It needs nothing but the object's provider.
 *
 * @param creatingFirst the blocks that {@code create_before_destroy} has spread to
 * @param reading false for {@code -refresh=false}
 * @param ahead the answers that came before they were asked for
 */
record Refresher(
    PriorState prior,
    ReferenceGraph graph,
    Set<Node> creatingFirst,
    boolean reading,
    Map<ObjectAddress, Supplier<Reading>> ahead) {
  record Reading(LiveObject before, LiveObject now) {}

  Refresher(PriorState prior, ReferenceGraph graph, Set<Node> creatingFirst, boolean reading) {
    this(prior, graph, creatingFirst, reading, new ConcurrentHashMap<>());
  }

  /** Asks the provider now. The answer counts only once the object's block asks for it. */
  void readAhead(Subject subject, Moves.Placed placed) {
    try {
      Reading answer = ask(subject, placed);
      ahead.put(subject.address(), () -> answer);
    } catch (DiagnosticException e) {
      ahead.put(
          subject.address(),
          () -> {
            throw e;
          });
    }
  }

  private Reading ask(Subject subject, Moves.Placed placed) {
    LiveObject before = Upgrade.of(subject, placed);
    return new Reading(
        before, reading ? read(subject, before, placed.object().sensitivePaths()) : before);
  }

  /** The object of a configured instance: the stored one, else one to import, else none. */
  LiveObject find(Subject subject, Moves.@Nullable Placed placed, @Nullable Importing importing) {
    if (placed != null) {
      return refresh(
          subject,
          placed,
          reading ? withConfigured(subject, placed.object()) : placed.object().dependencies(),
          creatingFirst.contains(block(subject)));
    }
    if (importing == null) {
      return LiveObject.absent(subject.schema());
    }
    LiveObject object = read(subject, Adoption.lookUp(subject, importing), List.of());
    if (!object.exists()) {
      throw Adoption.refusal(
          subject,
          "The provider says that no such object exists. Check the id, and the account and region"
              + " that the provider is configured for.");
    }
    keep(subject, object, List.of(), false);
    return object;
  }

  /** Until it is changed, an object depends on what it did and on what it now should. */
  private List<ConfigResource> withConfigured(Subject subject, StoredObject stored) {
    List<ConfigResource> configured = graph.upstream(block(subject));
    return stored.dependencies().equals(configured)
        ? configured
        : Stream.concat(stored.dependencies().stream(), configured.stream())
            .distinct()
            .sorted()
            .toList();
  }

  /** For an object that no instance claims, whose order the configuration has no say in. */
  LiveObject refresh(Subject subject, Moves.Placed placed) {
    return refresh(
        subject, placed, placed.object().dependencies(), placed.object().createBeforeDestroy());
  }

  private LiveObject refresh(
      Subject subject,
      Moves.Placed placed,
      List<ConfigResource> dependencies,
      boolean createsFirst) {
    Supplier<Reading> early = ahead.remove(subject.address());
    Reading answer = early == null ? ask(subject, placed) : early.get();
    LiveObject before = answer.before();
    LiveObject now = answer.now();
    if (subject.address().isCurrent() && !before.remote().value().equals(now.remote().value())) {
      drift(
          subject,
          placed,
          now.exists() ? Action.UPDATE : Action.DELETE,
          before.marked(),
          now.marked());
    }
    keep(subject, now, dependencies, createsFirst);
    return now;
  }

  /** The object as it was stored, for one that is only to be forgotten or is not to be read. */
  LiveObject upgrade(Subject subject, Moves.Placed placed) {
    LiveObject object = Upgrade.of(subject, placed);
    keep(subject, object, placed.object().dependencies(), placed.object().createBeforeDestroy());
    return object;
  }

  /** A plan without changes shows a move among the drift. */
  void noteMove(Subject subject, Moves.Placed placed, Value object) {
    if (placed.moved() && subject.address().isCurrent()) {
      drift(subject, placed, Action.NO_OP, object, object);
    }
  }

  private void drift(Subject subject, Moves.Placed placed, Action action, Value before, Value now) {
    prior.drift.putIfAbsent(
        subject.address(),
        ResourceChange.of(
            subject.address(),
            placed.previous(),
            subject.providerAddress(),
            action,
            Reason.NONE,
            before,
            now));
  }

  private static Node block(Subject subject) {
    return new Node.Block(subject.address().resource().config());
  }

  private void keep(
      Subject subject, LiveObject object, List<ConfigResource> dependencies, boolean createsFirst) {
    if (object.exists()) {
      prior.objects.put(
          subject.address(),
          object.store(subject.schema(), subject.providerAddress(), dependencies, createsFirst));
    } else {
      prior.objects.remove(subject.address());
    }
  }

  private static LiveObject read(
      Subject subject, LiveObject before, List<ValuePath> sensitivePaths) {
    return subject.announce(
        Event.Operation.REFRESH,
        before.marked(),
        () -> {
          RemoteObject remote =
              subject.accept(
                  subject.provider().read(subject.type(), before.remote(), subject.meta()));
          return LiveObject.of(
              subject.schema(),
              remote.withValue(storable(subject, remote.value())),
              sensitivePaths,
              before.tainted());
        });
  }

  /** The old SDK may leave unknowns in what it reads, and they are stored as nulls. */
  static Value storable(Subject subject, Value value) {
    ObjectSchema schema = subject.schema().object();
    return Parts.withoutWriteOnly(schema, Parts.repairBlocks(schema, Values.unknownAsNull(value)));
  }
}
