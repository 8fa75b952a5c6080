package dev.loam.engine.baseline;

import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.values.NameMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Digests expressions, and the parts of them that a value can be followed into. For one thread. */
final class TextPrints {
  /** The part that says that an expression was an object with written keys. */
  static final String OBJECT = "{";

  private final Salted salted;
  private final SyntaxTrees trees;
  private final Predicate<Expression> secret;
  private final IdentityHashMap<Expression, Long> known = new IdentityHashMap<>();

  /** {@code secret} tells the bare expressions whose own text must not be digested. */
  TextPrints(Salted salted, SyntaxTrees trees, Predicate<Expression> secret) {
    this.salted = salted;
    this.trees = trees;
    this.secret = secret;
  }

  long of(Expression written) {
    Expression expression = trees.bare(written);
    if (known.get(expression) instanceof Long digest) {
      return digest;
    }
    long digest = Salted.SECRET;
    if (!secret.test(expression)) {
      digest = shape(expression);
      for (Expression child : trees.children(expression)) {
        digest = Salted.join(digest, of(child));
      }
    }
    known.put(expression, digest);
    return digest;
  }

  long shape(Expression expression) {
    return salted.of(trees.label(expression));
  }

  /** The names of a bare expression's children, if they are kept one by one. */
  @Nullable List<String> partNames(Expression expression) {
    if (trees.items(expression) instanceof NameMap<Expression> items) {
      return items.keySet().stream().map(key -> "." + key).toList();
    }
    // Elsewhere they are needed only to tell an edit beside a secret.
    return expression instanceof Expression.Conditional
            || expression instanceof Expression.TupleConstructor
            || expression instanceof FunctionCall
            || expression instanceof Expression.For
            || Salted.holdsSecret(of(expression))
        ? IntStream.range(0, trees.children(expression).size()).mapToObj(String::valueOf).toList()
        : null;
  }

  long write(Expression written, Map<Long, Long> table) {
    Expression expression = trees.bare(written);
    long digest = of(expression);
    if (digest != Salted.SECRET
        && partNames(expression) instanceof List<String> names
        && table.putIfAbsent(salted.part(digest, Salted.SHAPE), shape(expression)) == null) {
      if (trees.items(expression) != null) {
        table.put(salted.part(digest, OBJECT), 0L);
      }
      List<Expression> children = trees.children(expression);
      for (int i = 0; i < children.size(); i++) {
        table.put(salted.part(digest, names.get(i)), write(children.get(i), table));
      }
    }
    return digest;
  }
}
