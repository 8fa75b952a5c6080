package dev.loam.config.blocks;

import dev.loam.config.graph.Reference;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.values.ValuePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads, from left to right, an address whose keys may be expressions. */
final class KeyedAddress {
  private final List<Accessor> parts = new ArrayList<>();
  private int next;

  /** An expression of any other shape has no parts. */
  KeyedAddress(Expression expression) {
    Expression written = Expressions.asNative(expression);
    Expression start = written instanceof Expression.Access access ? access.source() : written;
    if (Expressions.asTraversal(start) instanceof Traversal traversal) {
      parts.add(new Traversal.AttributeStep(traversal.root(), traversal.rootRange()));
      parts.addAll(traversal.steps());
      parts.addAll(written instanceof Expression.Access access ? access.accessors() : List.of());
    }
  }

  boolean accept(String word) {
    boolean found =
        !atEnd()
            && parts.get(next) instanceof Traversal.AttributeStep step
            && step.name().equals(word);
    next += found ? 1 : 0;
    return found;
  }

  @Nullable String name() {
    if (atEnd() || !(parts.get(next) instanceof Traversal.AttributeStep step)) {
      return null;
    }
    next++;
    return step.name();
  }

  @Nullable Expression key() {
    Expression key =
        switch (atEnd() ? null : parts.get(next)) {
          case Traversal.IndexStep index -> new Expression.Literal(index.key(), index.range());
          case Accessor.ComputedIndex index -> index.key();
          case null, default -> null;
        };
    next += key == null ? 0 : 1;
    return key;
  }

  /** A managed resource's type and name. */
  @Nullable ResourceName resource() {
    String type = accept("resource") ? name() : ordinaryName();
    String name = type == null ? null : name();
    return type == null || name == null ? null : new ResourceName(ResourceMode.MANAGED, type, name);
  }

  private @Nullable String ordinaryName() {
    String name = name();
    return name == null
            || List.of(
                    "data",
                    "ephemeral",
                    "module",
                    "var",
                    "local",
                    "count",
                    "each",
                    "self",
                    "path",
                    "terraform",
                    "tofu")
                .contains(name)
        ? null
        : name;
  }

  /** The rest as a path, or null if it is not all attributes and constant keys. */
  @Nullable ValuePath path() {
    List<Traversal.Step> steps = new ArrayList<>();
    for (; !atEnd(); next++) {
      if (!(parts.get(next) instanceof Traversal.Step step)) {
        return null;
      }
      steps.add(step);
    }
    return Reference.path(steps);
  }

  boolean atEnd() {
    return next == parts.size();
  }
}
