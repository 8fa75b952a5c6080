package dev.loam.engine.plan;

import dev.loam.config.graph.Node;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a stored object up to its provider's schema and up to date, and notes how it drifted. */
final class Refresher {
  private final Draft draft;

  Refresher(Draft draft) {
    this.draft = draft;
  }

  /** The object as it is now, which also becomes part of the prior state. */
  LiveObject refresh(Subject subject, Moves.Placed placed) {
    StoredObject stored = placed.object();
    LiveObject before = upgrade(subject, placed);
    LiveObject now =
        draft.request.refresh() && before.exists()
            ? read(subject, before, stored.sensitivePaths())
            : before;
    boolean drifted = !before.remote().value().equals(now.remote().value());
    if (subject.address().isCurrent()
        && (drifted || (placed.moved() && draft.request.mode() == PlanMode.REFRESH_ONLY))) {
      draft.drift.put(
          subject.address(),
          new ResourceChange(
              subject.address(),
              placed.previous(),
              subject.providerAddress(),
              !drifted ? Action.NO_OP : now.exists() ? Action.UPDATE : Action.DELETE,
              Reason.NONE,
              before.marked(),
              now.marked(),
              Value.NULL,
              Value.NULL,
              List.of(),
              Bytes.EMPTY,
              null,
              List.of()));
    }
    keep(subject, now, stored);
    return now;
  }

  /**
   * Puts the object into the prior state. Until it is changed, it depends on what it did and on
   * what it now should.
   */
  void keep(Subject subject, LiveObject object, @Nullable StoredObject stored) {
    if (!object.exists()) {
      draft.prior.remove(subject.address());
      return;
    }
    ConfigResource block = subject.address().resource().config();
    List<ConfigResource> dependencies = draft.phase.graph().upstream(new Node.Block(block));
    if (stored != null && !draft.request.refresh()) {
      dependencies = stored.dependencies();
    } else if (stored != null && !stored.dependencies().equals(dependencies)) {
      dependencies =
          Stream.concat(stored.dependencies().stream(), dependencies.stream())
              .distinct()
              .sorted()
              .toList();
    }
    boolean createsFirst =
        (subject.block() == null && stored != null)
            ? stored.createBeforeDestroy()
            : draft.phase.graph().createsBeforeDestroying(block);
    draft.prior.put(
        subject.address(),
        object.store(subject.schema(), subject.providerAddress(), dependencies, createsFirst));
  }

  LiveObject upgrade(Subject subject, Moves.Placed placed) {
    StoredObject stored = placed.object();
    ResourceSchema schema = subject.schema();
    String oldType = placed.previous().name().type();
    RemoteObject remote;
    if (!oldType.equals(subject.type())) {
      remote = subject.accept(subject.provider().move(subject.type(), oldType, stored));
    } else {
      requireSupported(subject, "schema", stored.schemaVersion(), schema.version());
      boolean prunable =
          stored.schemaVersion() == schema.version() && stored.flatAttributes() == null;
      Bytes attributes =
          prunable
              ? StoredAttributes.prune(stored.attributes(), schema.object().type())
              : stored.attributes();
      remote =
          new RemoteObject(
              subject.accept(
                  subject
                      .provider()
                      .upgrade(
                          subject.type(),
                          stored.schemaVersion(),
                          attributes,
                          stored.flatAttributes())),
              stored.privateData(),
              identity(subject, stored));
    }
    if (remote.value().isNull()) {
      throw subject.unusable("Provider lost a stored object", "became null on being upgraded");
    }
    LiveObject object =
        LiveObject.of(
            schema,
            remote.withValue(storable(subject, subject.requireKnown(remote.value()))),
            stored.sensitivePaths(),
            stored.tainted());
    draft.phase.services().secrets().add(object.marked());
    return object;
  }

  private static Value identity(Subject subject, StoredObject stored) {
    ResourceSchema schema = subject.schema();
    if (stored.identity().isEmpty() || schema.identity() == null) {
      return Value.NULL;
    }
    requireSupported(subject, "identity", stored.identityVersion(), schema.identityVersion());
    if (stored.identityVersion() < schema.identityVersion()) {
      return subject.accept(
          subject
              .provider()
              .upgradeIdentity(subject.type(), stored.identityVersion(), stored.identity()));
    }
    try {
      return StoredAttributes.decode(stored.identity(), schema.identity().type());
    } catch (ValueException e) {
      throw subject.failure(
          "Stored identity is unreadable",
          "It does not fit the provider's schema: " + e.describe() + ".");
    }
  }

  private static void requireSupported(Subject subject, String what, long stored, long supported) {
    if (stored > supported) {
      throw subject.failure(
          "Object is newer than its provider",
          "%s was stored with %s version %d, and this release of %s knows only version %d. Upgrade the provider."
              .formatted(
                  subject.address(),
                  what,
                  stored,
                  subject.providerAddress().source().display(),
                  supported));
    }
  }

  LiveObject read(Subject subject, LiveObject before, List<ValuePath> sensitivePaths) {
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
