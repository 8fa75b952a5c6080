package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;

/**
 * A change that is about to be asked of a provider. An apply has one of each kind for an address.
 *
 * @param arguments of a create, as {@link Clues} leaves them
 */
public record Intent(ObjectAddress address, Kind kind, Instant started, NameMap<Value> arguments) {
  public enum Kind {
    CREATE,
    UPDATE,
    DELETE
  }

  public Intent(ObjectAddress address, Kind kind, Instant started) {
    this(address, kind, started, NameMap.of());
  }
}
