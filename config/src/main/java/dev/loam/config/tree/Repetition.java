package dev.loam.config.tree;

import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many instances a resource or a module call has. */
public sealed interface Repetition {
  record Single() implements Repetition {}

  record Count(Expression expression) implements Repetition {}

  record ForEach(Expression expression) implements Repetition {
    /** Why a value of this type cannot give instances; null if it can. */
    public static @Nullable String objection(Type type) {

      return switch (type) {
        case Type.Dynamic _, Type.MapType _, Type.ObjectType _, Type.SetType _ -> null;
        case Type.ListType _, Type.TupleType _ ->
            found(type) + " toset(...) makes a set of a list.";
        case Type.Primitive _ -> found(type);
      };
    }

    private static String found(Type type) {
      return "It must be a map or a set of strings, but is " + type.describe() + ".";
    }
  }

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
