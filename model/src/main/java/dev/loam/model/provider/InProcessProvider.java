package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A provider inside loam's own process. It has no settings, its objects never drift, and it has
 * nothing to invoke or list.
 */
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
  default List<Diagnostic> planAction(String type, Value config) {
    return List.of();
  }

  @Override
  default List<Diagnostic> invoke(String type, Value config, Consumer<String> progress) {
    return List.of();
  }

  @Override
  default List<Diagnostic> validateList(
      String type, Value config, Value includeObject, Value limit) {
    return List.of();
  }

  @Override
  default void list(
      String type,
      Value config,
      boolean includeObject,
      long limit,
      Predicate<Reply<Listed>> reader) {}

  @Override
  default void stop() {}

  @Override
  default void close() {}
}
