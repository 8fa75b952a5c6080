package dev.loam.model.event;

import dev.loam.model.address.InstanceAddress;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/** Progress on one instance of a list block. Several may run at once. */
public sealed interface QueryEvent {
  InstanceAddress list();

  /** The configuration has its marks. */
  record Begun(InstanceAddress list, Value config) implements QueryEvent {}

  /** The object is a null value unless it was asked for. */
  record Found(
      InstanceAddress list,
      String displayName,
      Value identity,
      long identityVersion,
      Value object,
      @Nullable Blocks generated)
      implements QueryEvent {}

  record Ended(InstanceAddress list, long total) implements QueryEvent {}

  /** The text that would bring a result under management. */
  record Blocks(String resource, String importing) {}
}
