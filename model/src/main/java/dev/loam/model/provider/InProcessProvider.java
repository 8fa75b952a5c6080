package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.values.Value;
import java.util.List;

/** A provider inside loam's own process. It has no settings, and its objects never drift. */
public interface InProcessProvider extends Provider {
  @Override
  default List<Diagnostic> validateConfiguration(Value config) {
    return List.of();
  }

  @Override
  default List<Diagnostic> configure(Value config) {
    return List.of();
  }

  @Override
  default Reply<RemoteObject> read(String type, RemoteObject current, Value meta) {
    return Reply.of(current);
  }

  @Override
  default void stop() {}

  @Override
  default void close() {}
}
