package dev.loam.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way from a value to one of its parts. */
public record ValuePath(List<Step> steps) {
  public static final ValuePath ROOT = new ValuePath(List.of());

  public ValuePath {
    steps = List.copyOf(steps);
  }

  /** One level of a path. */
  public sealed interface Step {}

  /** An attribute of an object. */
  public record Attribute(String name) implements Step {
    @Override
    public String toString() {
      return "." + name;
    }
  }

  /** An element of a list, tuple or map. The key of a set's member is the member. */
  public record Index(Value key) implements Step {
    @Override
    public String toString() {
      return "[" + key + "]";
    }
  }

  @Internal
  public ValuePath attribute(String name) {
    return append(new Attribute(name));
  }

  @Internal
  public ValuePath index(Value key) {
    return append(new Index(key));
  }

  @Internal
  public ValuePath index(int position) {
    return index(Value.of(position));
  }

  @Internal
  public ValuePath key(String key) {
    return index(Value.of(key));
  }

  @Internal
  public ValuePath append(Step step) {
    Step[] longer = steps.toArray(new Step[steps.size() + 1]);
    longer[steps.size()] = step;
    return new ValuePath(List.of(longer));
  }

  @Internal
  public ValuePath append(ValuePath rest) {
    List<Step> longer = new ArrayList<>(steps);
    longer.addAll(rest.steps);
    return new ValuePath(longer);
  }

  public boolean isRoot() {
    return steps.isEmpty();
  }

  @Internal
  public boolean startsWith(ValuePath prefix) {
    return steps.size() >= prefix.steps.size()
        && steps.subList(0, prefix.steps.size()).equals(prefix.steps);
  }

  /**
   * The part at this path, with the marks of the containers around it. Null when there is none,
   * which includes a path through a null or an unknown.
   */
  public @Nullable Value find(Value root) {
    Value current = root;
    for (Step step : steps) {
      Value child = child(current.unmarked(), keyOf(step));
      if (child == null) {
        return null;
      }
      current = child.withMarks(current.marks());
    }
    return current;
  }

  /** An attribute and a string index name the same part. */
  @Internal
  public static Value keyOf(Step step) {
    return switch (step) {
      case Attribute attribute -> Value.of(attribute.name());
      case Index index -> index.key().unmarkedDeep();
    };
  }

  private static @Nullable Value child(Value container, Value key) {
    if (container instanceof SetValue set) {
      return set.contains(key) ? key : null;
    }
    if (container instanceof SequenceValue sequence && key instanceof NumberValue number) {
      long position = number.toLong().orElse(-1);
      return position >= 0 && position < sequence.elements().size()
          ? sequence.elements().get((int) position)
          : null;
    }
    if (container instanceof MappingValue mapping && key instanceof StringValue name) {
      return mapping.entries().get(name.text());
    }
    return null;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      text.append(step);
    }
    return text.toString();
  }
}
