package dev.loam.engine.object;

import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges configuration and prior state into the starting point of a provider's plan. No value has
 * marks.
 */
public final class ProposedState {
  private ProposedState() {}

  /** Configuration wins, except that a computed attribute left null keeps its prior value. */
  public static Value of(ObjectSchema schema, Value prior, Value config) {
    if (config.isNull() || !config.isKnown() || prior.isNull()) {
      return config;
    }
    return Value.object(
        config
            .entries()
            .mapValues((name, configured) -> {
              Value before =
                  prior.isKnown() ? prior.attribute(name) : Value.unknown(configured.type());
              AttributeSchema attribute = schema.attributes().get(name);
              NestedSchema nested = schema.nested(name);
              if (attribute != null && attribute.computed() && configured.isNull()) {
                return attribute.optional() && nested != null && holdsConfigured(nested, before)
                    ? configured
                    : before;
              }
              return nested == null ? configured : nested(nested, before, configured);
            }));
  }

  /**
   * What a read that waits for apply will give: the configuration, with what is computed unknown.
   */
  public static Value deferredRead(ObjectSchema schema, Value config) {
    return of(schema, Value.unknown(schema.type()), config);
  }

  private static Value nested(NestedSchema nested, Value prior, Value config) {
    if (prior.isNull()) {
      return config;
    }
    ObjectSchema schema = nested.object();
    if (!prior.isKnown()) {
      return NestedObjects.map(
          nested.nesting(), config, (_, object) -> deferredRead(schema, object));
    }
    Map<List<Value>, List<Value>> unpaired = new HashMap<>();
    if (nested.nesting() == Nesting.SET) {
      prior
          .elements()
          .forEach(member ->
              unpaired
                  .computeIfAbsent(fingerprint(schema, member), _ -> new ArrayList<>())
                  .add(member));
    }
    return NestedObjects.map(
        nested.nesting(),
        config,
        (key, object) -> {
          Value before =
              switch (nested.nesting()) {
                case SINGLE, GROUP -> prior;
                case LIST, MAP -> ValuePath.ROOT.index(key).find(prior);
                case SET ->
                    takeCounterpart(
                        schema,
                        unpaired.getOrDefault(fingerprint(schema, object), List.of()),
                        object);
              };
          return before == null ? object : of(schema, before, object);
        });
  }

  /** What a set member shares with its counterpart, so that pairing need not try every pair. */
  private static List<Value> fingerprint(ObjectSchema schema, Value member) {
    List<Value> fixed = new ArrayList<>();
    if (!member.isNull() && member.isKnown()) {
      schema
          .attributes()
          .forEach((name, attribute) -> {
            if (!attribute.computed() && attribute.nested() == null) {
              fixed.add(member.attribute(name));
            }
          });
    }
    return fixed;
  }

  private static @Nullable Value takeCounterpart(
      ObjectSchema schema, List<Value> candidates, Value config) {
    for (int i = 0; i < candidates.size(); i++) {
      if (couldComeFrom(schema, candidates.get(i), config)) {
        return candidates.remove(i);
      }
    }
    return null;
  }

  /** Whether the two differ only in computed attributes that the configuration leaves null. */
  private static boolean couldComeFrom(ObjectSchema schema, Value prior, Value config) {
    if (prior.isNull() || config.isNull() || !config.isKnown()) {
      return prior.equals(config);
    }
    for (Map.Entry<String, Value> entry : config.entries().entrySet()) {
      Value before = prior.attribute(entry.getKey());
      AttributeSchema attribute = schema.attributes().get(entry.getKey());
      NestedSchema nested = schema.nested(entry.getKey());
      boolean fits =
          before.equals(entry.getValue())
              || (attribute != null && attribute.computed() && entry.getValue().isNull())
              || (nested != null
                  && nested.nesting() != Nesting.SET
                  && allCouldComeFrom(nested, before, entry.getValue()));
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static boolean allCouldComeFrom(NestedSchema nested, Value prior, Value config) {
    if (nested.nesting().isSingular()) {
      return couldComeFrom(nested.object(), prior, config);
    }
    List<Value> members = Values.children(config);
    return !prior.isNull()
        && !config.isNull()
        && config.isKnown()
        && Values.children(prior).size() == members.size()
        && IntStream.range(0, members.size())
            .allMatch(i ->
                ValuePath.ROOT.append(Values.stepTo(config, i)).find(prior) instanceof Value before
                    && couldComeFrom(nested.object(), before, members.get(i)));
  }

  /** Whether the value holds anything that only configuration could have set. */
  private static boolean holdsConfigured(NestedSchema nested, Value value) {
    for (Value object : nested.nesting().isSingular() ? List.of(value) : Values.children(value)) {
      if (object.isNull() || !object.isKnown()) {
        continue;
      }
      for (Map.Entry<String, AttributeSchema> entry : nested.object().attributes().entrySet()) {
        Value member = object.attribute(entry.getKey());
        NestedSchema inner = entry.getValue().nested();
        if (!member.isNull()
            && (!entry.getValue().computed()
                || (inner != null && holdsConfigured(inner, member)))) {
          return true;
        }
      }
    }
    return false;
  }
}
