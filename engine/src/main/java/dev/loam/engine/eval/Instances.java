package dev.loam.engine.eval;

import dev.loam.model.address.InstanceKey;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one resource's instances. The value of the whole is built once, however many read
 * it.
 */
public final class Instances {
  private final Expansion expansion;
  private final Value missing;
  private final Map<InstanceKey, Value> values = new HashMap<>();
  private @Nullable Value whole;

  Instances(Expansion expansion, Type type) {
    this.expansion = expansion;
    this.missing = Value.unknown(type);
  }

  public Expansion expansion() {
    return expansion;
  }

  public synchronized void set(InstanceKey key, Value value) {
    values.put(key, value);
    whole = null;
  }

  /** An instance that has no object yet is unknown. */
  public synchronized Value get(InstanceKey key) {
    return values.getOrDefault(key, missing);
  }

  synchronized Value whole() {
    if (whole == null) {
      whole = expansion.gather(this::get);
    }
    return whole;
  }
}
