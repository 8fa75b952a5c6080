package dev.loam.testing;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic.Fact;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Names;
import dev.loam.hcl.syntax.Operator;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where the two sides of a false {@code ==} differ. It never looks inside a marked value. */
final class Inequality {
  private static final int MOST_PLACES = 20;
  private static final int LONGEST_VALUE = 1000;

  private final String leftName;
  private final String rightName;
  private final Scope scope;

  private final List<Fact> facts = new ArrayList<>();
  private int places;

  private Inequality(Expression left, Expression right, Scope scope) {
    this.scope = scope;
    leftName = name(left, "(left side)");
    rightName = name(right, "(right side)");
  }

  /** Nothing, unless the test is a comparison. */
  static List<Fact> explain(Expression test, Scope scope) {
    if (test instanceof Expression.Parenthesized parenthesized) {
      return explain(parenthesized.inner(), scope);
    }
    if (!(test instanceof Expression.Operation(Expression first, List<Expression.Operand> rest, _))
        || rest.size() != 1
        || rest.getFirst().operator() != Operator.EQUAL
        || !(Evaluator.attempt(first, scope) instanceof Value left)
        || !(Evaluator.attempt(rest.getFirst().expression(), scope) instanceof Value right)) {
      return List.of();
    }
    Inequality inequality = new Inequality(first, rest.getFirst().expression(), scope);
    inequality.compare("", left, right);
    if (inequality.places > MOST_PLACES) {
      inequality.facts.add(
          new Fact(
              "(both sides)", "differ in " + (inequality.places - MOST_PLACES) + " more places"));
    }
    return inequality.facts;
  }

  private static String name(Expression side, String otherwise) {
    return Expressions.asTraversal(side) instanceof Traversal traversal
            && !(side instanceof Expression.Literal)
        ? traversal.toString()
        : otherwise;
  }

  private void compare(String path, @Nullable Value left, @Nullable Value right) {
    if (left != null && right != null && left.unmarkedDeep().equals(right.unmarkedDeep())) {
      return;
    }
    int before = places;
    if (left instanceof MappingValue one && right instanceof MappingValue other) {
      Stream.concat(one.entries().keySet().stream(), other.entries().keySet().stream())
          .distinct()
          .forEach(
              key -> compare(path + step(key), one.entries().get(key), other.entries().get(key)));
    } else if (left instanceof SetValue one && right instanceof SetValue other) {
      onlyIn(leftName + path, one, other);
      onlyIn(rightName + path, other, one);
    } else if (left instanceof SequenceValue one && right instanceof SequenceValue other) {
      for (int index = 0;
          index < Math.max(one.elements().size(), other.elements().size());
          index++) {
        compare(path + "[" + index + "]", element(one, index), element(other, index));
      }
    } else {
      int from =
          left instanceof StringValue(String one) && right instanceof StringValue(String other)
              ? Arrays.mismatch(one.toCharArray(), other.toCharArray())
              : 0;
      add(
          new Fact(leftName + path, describe(left, from)),
          new Fact(rightName + path, describe(right, from)));
      return;
    }
    // A list never equals a tuple, nor a map an object, whatever they hold.
    if (places == before || left.getClass() != right.getClass()) {
      add(
          new Fact(leftName + path, "has the type " + left.type().describe()),
          new Fact(rightName + path, "has the type " + right.type().describe()));
    }
  }

  private void onlyIn(String name, SetValue set, SetValue other) {
    Set<Value> others = new HashSet<>(other.elements());
    set.elements().stream()
        .filter(member -> !others.contains(member))
        .forEach(member -> add(new Fact(name, "alone has " + shown(member, 0))));
  }

  private void add(Fact... place) {
    if (++places <= MOST_PLACES) {
      facts.addAll(List.of(place));
    }
  }

  private static @Nullable Value element(SequenceValue sequence, int index) {
    return index < sequence.elements().size() ? sequence.elements().get(index) : null;
  }

  private static String step(String key) {
    return Names.isIdentifier(key) ? "." + key : "[" + Value.of(key) + "]";
  }

  private String describe(@Nullable Value value, int differsFrom) {
    return switch (value) {
      case null -> "is absent";
      case MarkedValue marked ->
          marked.marks().sensitive() ? "has a sensitive value" : "has an ephemeral value";
      default -> "is " + shown(value, differsFrom);
    };
  }

  /** Of a long value, the part from a little before the difference. */
  private String shown(Value value, int differsFrom) {
    String text = scope.quote(value.toString());
    if (text.length() <= LONGEST_VALUE) {
      return text;
    }
    int start = Math.clamp(differsFrom - LONGEST_VALUE / 10, 0, text.length() - LONGEST_VALUE);
    return (start > 0 ? "…" : "")
        + text.substring(start, start + LONGEST_VALUE)
        + (start + LONGEST_VALUE < text.length() ? "…" : "");
  }
}
