package dev.loam.values;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Operations on whole values. */
@Internal
public final class Values {
  private Values() {}

  /** Where the marks are, outer parts first. */
  public static List<MarkedPath> markedPaths(Value value) {
    List<MarkedPath> paths = new ArrayList<>();
    collectMarks(value, ValuePath.ROOT, paths);
    return paths;
  }

  private static void collectMarks(Value value, ValuePath path, List<MarkedPath> paths) {
    if (value.marks() != Marks.NONE) {
      paths.add(new MarkedPath(path, value.marks()));
    }
    Value bare = value.unmarked();
    if (bare.containsMarks()) {
      List<Value> children = children(bare);
      for (int i = 0; i < children.size(); i++) {
        if (children.get(i).containsMarks()) {
          collectMarks(children.get(i), path.append(stepTo(bare, i)), paths);
        }
      }
    }
  }

  /** Adds marks by path. Paths that do not exist are ignored. */
  public static Value mark(Value value, Collection<MarkedPath> paths) {
    return paths.isEmpty() ? value : mark(value, paths, 0);
  }

  private static Value mark(Value value, Collection<MarkedPath> paths, int depth) {
    Marks marks = value.marks();
    Map<Value, List<MarkedPath>> byKey = new HashMap<>();
    for (MarkedPath marked : paths) {
      List<ValuePath.Step> steps = marked.path().steps();
      if (steps.size() == depth) {
        marks = marks.union(marked.marks());
      } else {
        byKey
            .computeIfAbsent(ValuePath.keyOf(steps.get(depth)), _ -> new ArrayList<>())
            .add(marked);
      }
    }
    Value bare = value.unmarked();
    if (byKey.isEmpty()) {
      return bare.withMarks(marks);
    }
    List<Value> children = new ArrayList<>(children(bare));
    for (int i = 0; i < children.size(); i++) {
      List<MarkedPath> inner = byKey.get(ValuePath.keyOf(stepTo(bare, i)));
      if (inner != null) {
        children.set(i, mark(children.get(i), inner, depth + 1));
      }
    }
    return withChildren(bare, children).withMarks(marks);
  }

  /** Rebuilds a value from the leaves up. The function sees each part with its marks. */
  public static Value transform(Value value, BiFunction<ValuePath, Value, Value> function) {
    return transform(value, ValuePath.ROOT, function);
  }

  private static Value transform(
      Value value, ValuePath path, BiFunction<ValuePath, Value, Value> function) {
    Value bare = value.unmarked();
    List<Value> children = new ArrayList<>(children(bare));
    for (int i = 0; i < children.size(); i++) {
      children.set(i, transform(children.get(i), path.append(stepTo(bare, i)), function));
    }
    return function.apply(path, withChildren(bare, children).withMarks(value.marks()));
  }

  /** Replaces each unknown by a null of its type, keeping marks. */
  public static Value unknownAsNull(Value value) {
    if (value.isWhollyKnown()) {
      return value;
    }
    return value.isKnown()
        ? mapChildren(value, Values::unknownAsNull)
        : Value.nullOf(value.type()).withMarks(value.marks());
  }

  /** The language's {@code ==}: a bool that may be unknown, with all the marks of both sides. */
  public static Value equal(Value left, Value right) {
    return Equality.test(left.unmarkedDeep(), right.unmarkedDeep())
        .withMarks(left.deepMarks().union(right.deepMarks()));
  }

  /**
   * Applies a function to each direct part of a container. Other values are returned as they are.
   */
  public static Value mapChildren(Value value, UnaryOperator<Value> function) {
    List<Value> children = new ArrayList<>(children(value));
    children.replaceAll(function);
    return withChildren(value.unmarked(), children).withMarks(value.marks());
  }

  /** The elements or attribute values of a container, and nothing for other values. */
  public static List<Value> children(Value value) {
    Value bare = value.unmarked();
    if (bare instanceof SequenceValue sequence) {
      return sequence.elements();
    }
    return bare instanceof MappingValue mapping ? mapping.entries().values() : List.of();
  }

  /** The step from a container to the part at a position of {@link #children}. */
  public static ValuePath.Step stepTo(Value container, int position) {
    return switch (container.unmarked()) {
      case ObjectValue object -> new ValuePath.Attribute(object.entries().keyAt(position));
      case MapValue map -> new ValuePath.Index(Value.of(map.entries().keyAt(position)));
      case SetValue set -> new ValuePath.Index(set.elements().get(position));
      default -> new ValuePath.Index(Value.of(position));
    };
  }

  public static List<Type> typesOf(List<? extends Value> values) {
    Type[] types = new Type[values.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = values.get(i).type();
    }
    return List.of(types);
  }

  @SuppressWarnings("ReferenceEquality")
  private static Value withChildren(Value container, List<Value> children) {
    List<Value> before = children(container);
    int same = 0;
    while (same < children.size() && children.get(same) == before.get(same)) {
      same++;
    }
    if (same == children.size()) {
      return container;
    }
    return switch (container) {
      case ObjectValue object -> ObjectValue.like(object.type(), children);
      case MapValue map -> Value.map(elementType(children), map.entries().withValues(children));
      case ListValue _ -> Value.list(elementType(children), children);
      case SetValue _ -> Value.set(elementType(children), children);
      default -> Value.tuple(children);
    };
  }

  private static Type elementType(List<Value> elements) {
    for (Value element : elements) {
      if (element.type() != Type.ANY) {
        return element.type();
      }
    }
    return Type.ANY;
  }

  /** How many collections and structures lie within each other. It takes constant time. */
  @Internal
  public static int depth(Value value) {
    return Container.depth(value);
  }
}
