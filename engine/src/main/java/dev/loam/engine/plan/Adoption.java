package dev.loam.engine.plan;

import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.LiveObject;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Importing;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Value;
import java.util.List;

/** Has a provider look up an object that is to be imported. */
final class Adoption {
  private Adoption() {}

  static LiveObject lookUp(Subject subject, Importing importing) {
    return subject.announce(
        Event.Operation.IMPORT,
        importing.id() == null ? importing.identity() : Value.of(importing.id()),
        () -> {
          List<Provider.Imported> objects =
              subject
                  .accept(
                      subject
                          .provider()
                          .importObject(subject.type(), importing.id(), importing.identity()))
                  .stream()
                  .filter(imported ->
                      imported.type().equals(subject.type()) && !imported.object().value().isNull())
                  .toList();
          if (objects.size() != 1) {
            throw refusal(
                subject,
                "The provider found %d objects, where it takes exactly one."
                    .formatted(objects.size()));
          }
          RemoteObject remote = objects.getFirst().object();
          if (importing.id() == null && remote.identity().isNull()) {
            throw refusal(
                subject, "The provider gives no identity for the object, so import it by id.");
          }
          return LiveObject.of(
              subject.schema(),
              remote.withValue(Refresher.storable(subject, remote.value())),
              List.of(),
              false);
        });
  }

  static DiagnosticException refusal(Subject subject, String detail) {
    return subject.failure("Cannot import " + subject.address(), detail);
  }
}
