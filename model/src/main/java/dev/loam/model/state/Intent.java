package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Instant;

/**
 * A change that is about to be asked of a provider. An apply has one of each kind for an object.
 *
 * @param arguments of a create, as {@link Clues} leaves them; of an action, what triggers it
 */
public record Intent(ObjectAddress address, Kind kind, Instant started, NameMap<Value> arguments) {
  public enum Kind {
    CREATE,
    UPDATE,
    DELETE,
    INVOKE
  }

  public Intent(ObjectAddress address, Kind kind, Instant started) {
    this(address, kind, started, NameMap.of());
  }

  /**
   * Whether both are the same run of an action, or this is one by {@code -invoke}, which stands for
   * any.
   */
  public boolean repeats(Intent earlier) {
    return earlier.kind == Kind.INVOKE
        && address.equals(earlier.address)
        && (arguments.isEmpty() || arguments.equals(earlier.arguments));
  }
}
