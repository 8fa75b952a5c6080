package dev.loam.config.tree;

import dev.loam.hcl.syntax.Expression;
import java.util.List;

/** How many instances a resource or a module call has. */
public sealed interface Repetition {
  record Single() implements Repetition {}

  record Count(Expression expression) implements Repetition {}

  record ForEach(Expression expression) implements Repetition {}

  /** One instance without a key, or none. */
  record Enabled(Expression expression) implements Repetition {}

  default boolean hasKeys() {
    return this instanceof Count || this instanceof ForEach;
  }

  default List<Expression> expressions() {
    return switch (this) {
      case Single _ -> List.of();
      case Count(Expression expression) -> List.of(expression);
      case ForEach(Expression expression) -> List.of(expression);
      case Enabled(Expression expression) -> List.of(expression);
    };
  }
}
