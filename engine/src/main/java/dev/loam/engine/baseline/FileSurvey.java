package dev.loam.engine.baseline;

import dev.loam.config.graph.Node;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that the configuration reads, by evaluating again the expressions that have such
 * calls.
 */
final class FileSurvey {
  private final SyntaxTrees trees;
  private final Withholding withheld;
  private final Map<String, Value> contents = new HashMap<>();
  private final Map<FileCall, Value> renderings = new HashMap<>();
  private final Set<String> secret = new HashSet<>();
  private final IdentityHashMap<Expression, List<Expression>> readers = new IdentityHashMap<>();

  FileSurvey(SyntaxTrees trees, Withholding withheld) {
    this.trees = trees;
    this.withheld = withheld;
  }

  /** By their names in a baseline. That of a file which is read into a secret is unknown. */
  Map<String, Value> contents() {
    secret.forEach(name -> contents.put(name, Value.DYNAMIC));
    return contents;
  }

  Map<FileCall, Value> renderings() {
    renderings.keySet().removeIf(call -> secret.contains(call.fact()));
    return renderings;
  }

  /** {@code scopes} are those of the instances, and are asked for only if the text reads a file. */
  void visit(Node owner, Expression text, Supplier<List<Scope>> scopes) {
    for (Expression reader : readers(text)) {
      boolean concealed = anyCall(reader, withheld::covers);
      scopes
          .get()
          .forEach(scope ->
              Evaluator.attempt(reader, new Watching(scope, concealed, withheld.isDerived(owner))));
    }
  }

  /** The smallest parts with such calls that can be evaluated on their own. */
  private List<Expression> readers(Expression written) {
    Expression expression = trees.bare(written);
    if (readers.get(expression) instanceof List<Expression> known) {
      return known;
    }
    List<Expression> inner = new ArrayList<>();
    trees.children(expression).forEach(child -> inner.addAll(readers(child)));
    List<Expression> found =
        isReading(expression) || (expression instanceof Expression.For && !inner.isEmpty())
            ? List.of(expression)
            : inner;
    readers.put(expression, found);
    return found;
  }

  private static boolean isReading(Expression expression) {
    return expression instanceof FunctionCall call && FileCall.reads(SyntaxTrees.name(call));
  }

  private boolean anyCall(Expression written, Predicate<Expression> test) {
    Expression expression = trees.bare(written);
    return (isReading(expression) && test.test(expression))
        || trees.children(expression).stream().anyMatch(child -> anyCall(child, test));
  }

  private final class Watching implements Scope {
    private final Scope scope;
    private final boolean concealed;
    private final boolean derived;

    Watching(Scope scope, boolean concealed, boolean derived) {
      this.scope = scope;
      this.concealed = concealed;
      this.derived = derived;
    }

    @Override
    public @Nullable Binding resolve(Traversal reference) {
      return scope.resolve(reference);
    }

    @Override
    public @Nullable Function function(String written) {
      String name = written.replaceFirst("^core::", "");
      return name.startsWith("provider::")
          ? FileCall.UNKNOWN
          : FileCall.reads(name)
              ? FileCall.passing((arguments, _) -> read(new FileCall(name, arguments)))
              : scope.function(name);
    }

    private Value read(FileCall call) {
      Value result = call.result(scope);
      if (call.path() != null) {
        if (concealed) {
          secret.add(call.fact());
        } else {
          // The call fails if the file has changed since the plan. And a file may hold a copy of a
          // secret.
          boolean untold =
              (!result.isKnown() && Value.tuple(call.arguments()).isWhollyKnown())
                  || (result instanceof StringValue(String text)
                      && !call.function().equals("templatefile")
                      && !scope.quote(text).equals(text));
          if (untold) {
            secret.add(call.fact());
          } else {
            contents.computeIfAbsent(call.fact(), _ -> call.content(scope));
          }
          if (call.mayReadOthers() && !derived) {
            renderings.put(call, result);
          }
        }
      }
      return result;
    }
  }
}
