package dev.loam.engine.eval;

import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.model.Bytes;
import dev.loam.model.event.Event;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.List;

/** Asks a provider for one data source. */
public record DataRead(Subject subject, Value config) {
  /** The configuration must be known. */
  public LiveObject run() {
    subject.validate(config);
    return subject.announce(
        Event.Operation.READ,
        subject.nothing(),
        () -> {
          if (LinkRead.of(subject, config) instanceof LinkRead link) {
            return holding(subject.requireKnown(link.value()));
          }
          Value result =
              subject.requireKnown(
                  subject.accept(
                      subject
                          .provider()
                          .readData(
                              subject.address().instance(),
                              config.unmarkedDeep(),
                              subject.meta())));
          if (result.isNull()) {
            throw subject.unusable("Provider returned no data", "is null");
          }
          return holding(result);
        });
  }

  /** What is stored for a check's data source that could not be read: its arguments alone. */
  public StoredObject unanswered() {
    return store(holding(Values.unknownAsNull(config.unmarkedDeep())));
  }

  public StoredObject store(LiveObject result) {
    return result.store(subject.schema(), subject.providerAddress(), List.of(), false);
  }

  private LiveObject holding(Value value) {
    return LiveObject.of(
        subject.schema(),
        new RemoteObject(value, Bytes.EMPTY, Value.NULL),
        Parts.sensitivePaths(config),
        false);
  }
}
