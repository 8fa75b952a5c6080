package dev.loam.engine.eval;

import dev.loam.config.tree.Repetition;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The values of one resource's instances: those that exist or are planned, which a targeted or
 * refresh-only run does not make agree with the configured ones. The value of the whole is built
 * once, however many read it.
 */
public final class Instances {
  private final Repetition repetition;
  private final Expansion expansion;
  private final Value missing;
  private final Map<InstanceKey, Value> values = new HashMap<>();
  private final Set<InstanceKey> unfinished = new HashSet<>();
  private Predicate<Traversal> mayLookEarly = _ -> true;
  private @Nullable Value whole;

  Instances(Repetition repetition, Expansion expansion, Type type) {
    this.repetition = repetition;
    this.expansion = expansion;
    this.missing = Value.unknown(type);
  }

  public Expansion expansion() {
    return expansion;
  }

  /** An object whose key is of the wrong kind is no part of the resource's value. */
  public synchronized void set(InstanceKey key, Value value) {
    boolean fits =
        switch (repetition) {
          case Repetition.Single _, Repetition.Enabled _ -> key.equals(InstanceKey.NONE);
          case Repetition.Count _ ->
              key instanceof InstanceKey.Index(long index)
                  && index >= 0
                  && index < Expander.MAX_INSTANCES;
          case Repetition.ForEach _ -> key instanceof InstanceKey.Name;
        };
    if (fits) {
      values.put(key, value);
      unfinished.remove(key);
      whole = null;
    }
  }

  public synchronized void remove(InstanceKey key) {
    values.remove(key);
    whole = null;
  }

  /** Until the instance is set again, only some references may see its planned value. */
  public synchronized void await(InstanceKey key, Predicate<Traversal> exempt) {
    unfinished.add(key);
    mayLookEarly = exempt;
  }

  /** No more work will be done, so what is unfinished keeps its planned value. */
  public synchronized void release() {
    unfinished.clear();
  }

  /** The order of an apply must see to this, for one instance or, without a key, for all. */
  synchronized void requireFinished(@Nullable InstanceKey key, Traversal reader) {
    if ((key == null ? !unfinished.isEmpty() : unfinished.contains(key))
        && !mayLookEarly.test(reader)) {
      throw new IllegalStateException(reader + " was read before it was finished");
    }
  }

  /** An instance that has no object yet is unknown. */
  public synchronized Value get(InstanceKey key) {
    return values.getOrDefault(key, missing);
  }

  /** Null if there is no such instance. */
  public synchronized @Nullable Value finished(InstanceKey key) {
    if (unfinished.contains(key)) {
      throw new IllegalStateException("the instance " + key + " was read before it was finished");
    }
    return values.get(key);
  }

  synchronized @Nullable Value find(InstanceKey key) {
    return values.get(key);
  }

  synchronized Value whole() {
    if (whole == null) {
      whole = present().gather(this::get);
    }
    return whole;
  }

  /** The value of the whole with the configured instances, whether or not they have objects. */
  synchronized Value configured() {
    return expansion instanceof Expansion.Undecided ? whole() : expansion.gather(this::get);
  }

  private Expansion present() {
    if (values.isEmpty() && expansion instanceof Expansion.Undecided) {
      return repetition instanceof Repetition.Enabled ? new Expansion.None() : expansion;
    }
    return switch (repetition) {
      case Repetition.Single _, Repetition.Enabled _ ->
          values.isEmpty() ? expansion : new Expansion.One();
      case Repetition.Count _ -> {
        int count = 0;
        for (InstanceKey key : values.keySet()) {
          count = Math.max(count, (int) ((InstanceKey.Index) key).index() + 1);
        }
        yield new Expansion.Counted(count);
      }
      case Repetition.ForEach _ -> {
        Map<String, Value> named = new HashMap<>();
        values.forEach((key, value) -> named.put(key.value().asString(), value));
        yield new Expansion.Keyed(NameMap.copyOf(named));
      }
    };
  }
}
