package dev.loam.engine.object;

import static java.util.Objects.requireNonNullElse;

import dev.loam.values.NumberValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The paths in a {@code lifecycle} block. Unlike in an expression, {@code .name} goes only into
 * objects, and {@code ["key"]} only into maps.
 */
public final class WrittenPaths {
  private WrittenPaths() {}

  /** The part with its marks; null if the path, as it is spelt, does not lead to one. */
  public static @Nullable Value find(ValuePath path, Value root) {
    Value current = root;
    for (ValuePath.Step step : path.steps()) {
      Type type = current.type();
      Type inner = inner(type, step);
      if (inner == null || current.isNull() || !step.equals(respell(step, type))) {
        return null;
      }
      Value part =
          current.isKnown() ? ValuePath.ROOT.append(step).find(current) : Value.unknown(inner);
      if (part == null) {
        return null;
      }
      current = part;
    }
    return current;
  }

  /** The spelling that leads into values of this type, as far as the type tells. */
  public static ValuePath respell(ValuePath path, Type root) {
    List<ValuePath.Step> steps = new ArrayList<>();
    Type type = root;
    for (ValuePath.Step step : path.steps()) {
      steps.add(respell(step, type));
      type = requireNonNullElse(inner(type, step), Type.ANY);
    }
    return new ValuePath(steps);
  }

  private static ValuePath.Step respell(ValuePath.Step step, Type type) {
    if (ValuePath.keyOf(step) instanceof StringValue(String name)) {
      if (type instanceof Type.MapType) {
        return new ValuePath.Index(Value.of(name));
      }
      if (type instanceof Type.ObjectType) {
        return new ValuePath.Attribute(name);
      }
    }
    return step;
  }

  private static @Nullable Type inner(Type type, ValuePath.Step step) {
    Value key = ValuePath.keyOf(step);
    return switch (type) {
      case Type.ObjectType object ->
          key instanceof StringValue(String name) ? object.attributes().get(name) : null;
      case Type.MapType map -> map.element();
      case Type.ListType list -> list.element();
      case Type.TupleType tuple -> {
        long position = key instanceof NumberValue number ? number.toLong().orElse(-1) : -1;
        yield position >= 0 && position < tuple.elements().size()
            ? tuple.elements().get((int) position)
            : null;
      }
      case Type.SetType _, Type.Primitive _, Type.Dynamic _ -> null;
    };
  }
}
