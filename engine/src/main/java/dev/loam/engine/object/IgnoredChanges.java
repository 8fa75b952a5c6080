package dev.loam.engine.object;

import dev.loam.config.tree.Lifecycle;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.ListValue;
import dev.loam.values.MappingValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Applies {@code ignore_changes}: prior values are written into the configuration before a provider
 * sees it.
 */
public final class IgnoredChanges {
  private IgnoredChanges() {}

  /** No value has marks. Nothing is ignored on a create. */
  public static Value inConfiguration(
      Lifecycle lifecycle, ObjectSchema schema, Value prior, Value config) {
    if (prior.isNull()) {
      return config;
    }
    if (lifecycle.ignoreAllChanges()) {
      return Parts.without(schema, prior, AttributeSchema::readOnly);
    }
    Value result = config;
    for (Lifecycle.Ignored ignored : lifecycle.ignoreChanges()) {
      if (!isReadOnly(schema, ignored.path())) {
        result = restore(prior, result, ignored.path().steps());
      }
    }
    return result;
  }

  /**
   * The old SDK may plan a change that the configuration does not ask for, so it is undone once
   * more.
   */
  public static Value inLegacyPlan(Lifecycle lifecycle, Value prior, Value planned) {
    if (prior.isNull()) {
      return planned;
    }
    Value result = lifecycle.ignoreAllChanges() ? prior : planned;
    for (Lifecycle.Ignored ignored : lifecycle.ignoreChanges()) {
      result = restore(prior, result, ignored.path().steps());
    }
    return result;
  }

  /** Whether the part at {@code path} keeps its prior value, and so its prior sensitivity. */
  public static boolean covers(Lifecycle lifecycle, ValuePath path) {
    return lifecycle.ignoreAllChanges()
        || lifecycle.ignoreChanges().stream()
            .anyMatch(ignored -> {
              List<Value> prefix = keys(ignored.path());
              return path.steps().size() >= prefix.size()
                  && keys(path).subList(0, prefix.size()).equals(prefix);
            });
  }

  /** Whether the path is spelt so that it leads somewhere. A last key in brackets always does. */
  public static boolean isHeeded(ValuePath path, Type type) {
    List<ValuePath.Step> written = path.steps();
    int checked = written.size() - (written.getLast() instanceof ValuePath.Index ? 1 : 0);
    return WrittenPaths.respell(path, type)
        .steps()
        .subList(0, checked)
        .equals(written.subList(0, checked));
  }

  /** Whether the path names an attribute that only the provider sets. */
  public static boolean isReadOnly(ObjectSchema schema, ValuePath path) {
    return path.steps().size() == 1
        && path.steps().getFirst() instanceof ValuePath.Attribute(String name)
        && schema.attributes().get(name) instanceof AttributeSchema attribute
        && attribute.readOnly();
  }

  private static List<Value> keys(ValuePath path) {
    return path.steps().stream().map(IgnoredChanges::key).toList();
  }

  private static Value key(ValuePath.Step step) {
    return switch (step) {
      case ValuePath.Attribute(String name) -> Value.of(name);
      case ValuePath.Index(Value key) -> key;
    };
  }

  /**
   * As in Terraform, {@code .name} goes only into objects and {@code ["key"]} only into maps, apart
   * from a last key.
   */
  private static Value restore(Value prior, Value config, List<ValuePath.Step> steps) {
    if (steps.isEmpty()) {
      return prior;
    }
    ValuePath.Step step = steps.getFirst();
    if (steps.size() == 1 && step instanceof ValuePath.Index(StringValue(String name))) {
      return restoreKey(prior, config, name);
    }
    ValuePath first = ValuePath.ROOT.append(step);
    Value before = first.find(prior);
    Value now = first.find(config);
    if (before == null
        || now == null
        || config instanceof SetValue
        || (step instanceof ValuePath.Attribute) != (config instanceof ObjectValue)) {
      return config;
    }
    Value restored = restore(before, now, steps.subList(1, steps.size()));
    if (config instanceof MappingValue mapping) {
      return mapping(config, now.type(), mapping.entries().with(key(step).asString(), restored));
    }
    List<Value> elements = new ArrayList<>(config.elements());
    elements.set((int) key(step).asNumber().toLong().orElseThrow(), restored);
    return config instanceof ListValue && restored.type().equals(now.type())
        ? Value.list(now.type(), elements)
        : Value.tuple(elements);
  }

  /** A key may come and go. Naming one of something that is no map ignores all of it. */
  private static Value restoreKey(Value prior, Value config, String name) {
    if (!(config.type() instanceof Type.MapType type)) {
      return prior;
    }
    Value before = ValuePath.ROOT.key(name).find(prior);
    if (!config.isKnown() || Objects.equals(before, ValuePath.ROOT.key(name).find(config))) {
      return config;
    }
    Map<String, Value> entries = new HashMap<>(config.isNull() ? Map.of() : config.entries());
    entries.compute(name, (_, _) -> before);
    return mapping(config, type.element(), entries);
  }

  /**
   * In an attribute of no fixed type, the old value may not suit the new map, which then becomes an
   * object.
   */
  private static Value mapping(Value original, Type element, Map<String, Value> entries) {
    boolean uniform =
        original.type() instanceof Type.MapType
            && entries.values().stream().allMatch(value -> value.type().equals(element));
    return uniform ? Value.map(element, entries) : Value.object(entries);
  }
}
