package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Range;
import dev.loam.values.BoolValue;
import dev.loam.values.NumberValue;
import dev.loam.values.Quoting;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The static prefix of a reference: a name, then attributes and literal indexes. */
public record Traversal(String root, Range rootRange, List<Step> steps, Range range) {
  /** An attribute or a literal index. */
  public sealed interface Step extends Accessor {}

  /** {@code .name} */
  public record AttributeStep(String name, Range range) implements Step {}

  /** {@code [0]}, {@code ["key"]} or {@code .0} */
  public record IndexStep(Value key, Range range) implements Step {}

  /** The name in a step, or null if there is no such step or it is an index. */
  public @Nullable String attributeAt(int step) {
    return step < steps.size() && steps.get(step) instanceof AttributeStep attribute
        ? attribute.name()
        : null;
  }

  /** The key in a step, or null if there is no such step or it is an attribute. */
  public @Nullable Value keyAt(int step) {
    return step < steps.size() && steps.get(step) instanceof IndexStep index ? index.key() : null;
  }

  /** The root and the first {@code count} steps. */
  public Traversal prefix(int count) {
    Range end = count == 0 ? rootRange : steps.get(count - 1).range();
    return new Traversal(root, rootRange, steps.subList(0, count), rootRange.to(end));
  }

  /** The canonical spelling, such as {@code a.b[0]["k"]}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(root);
    for (Step step : steps) {
      switch (step) {
        case AttributeStep attribute -> text.append('.').append(attribute.name());
        case IndexStep index -> text.append('[').append(spelling(index.key())).append(']');
      }
    }
    return text.toString();
  }

  private static String spelling(Value key) {
    return switch (key) {
      case StringValue string -> Quoting.SOURCE.quote(string.text());
      case NumberValue number -> number.toPlainString();
      case BoolValue bool -> String.valueOf(bool.value());
      default -> "null";
    };
  }
}
