package dev.loam.engine.plan;

import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Moves;
import dev.loam.engine.object.LiveObject;
import dev.loam.model.Bytes;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValueException;

/** Has a provider bring a stored object up to its current schema, or over from another type. */
final class Upgrade {
  private Upgrade() {}

  static LiveObject of(Subject subject, Moves.Placed placed) {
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
            remote.withValue(Refresher.storable(subject, subject.requireKnown(remote.value()))),
            stored.sensitivePaths(),
            stored.tainted());
    subject.hide(object.marked());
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
}
