package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import java.time.Instant;

/**
 * A change that is about to be asked of a provider. One with no result is a change that may have
 * happened.
 */
public record Intent(ObjectAddress address, Kind kind, Instant started) {
  public enum Kind {
    CREATE,
    UPDATE,
    DELETE
  }
}
