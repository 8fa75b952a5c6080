package dev.loam.testing;

import dev.loam.config.graph.Digraph;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which runs of a file have to wait for which. */
final class Schedule {
  private Schedule() {}

  /** The earlier runs that the one at {@code index} waits for, back to the last that runs alone. */
  static List<TestRun> prerequisites(TestFile file, int index) {
    TestRun run = file.runs().get(index);
    Set<String> named = run.parallel() ? namedRuns(file, run) : Set.of();
    List<TestRun> found = new ArrayList<>();
    for (TestRun earlier : file.runs().subList(0, index).reversed()) {
      if (!run.parallel()
          || !earlier.parallel()
          || earlier.stateKey().equals(run.stateKey())
          || named.contains(earlier.name())) {
        found.add(earlier);
      }
      if (!earlier.parallel()) {
        break;
      }
    }
    return found;
  }

  /** An error for each reason why the file's variables and runs have no order. */
  static List<Diagnostic> cycles(TestFile file) {
    Digraph<String> variables = new Digraph<>();
    file.variables()
        .forEach((name, attribute) ->
            named("var", Expressions.references(attribute.expression()).stream())
                .forEach(used -> variables.require(name, used)));
    Diagnostics found = new Diagnostics();
    variables
        .cycles()
        .forEach(cycle ->
            found.error(
                "Test variables form a cycle",
                "None of these can be worked out first: " + String.join(", ", cycle) + ".",
                null));
    Set<String> later = new HashSet<>();
    for (TestRun run : file.runs().reversed()) {
      later.add(run.name());
      named(
              "run",
              Stream.concat(
                  inAssertions(run),
                  references(run.variables().values().stream().map(Attribute::expression))))
          .stream()
          .filter(later::contains)
          .forEach(name ->
              found.error(
                  "Reference to a later run",
                  "Run \"%s\" at %s uses the outputs of \"%s\", which has not ended by then."
                      .formatted(run.name(), run.range(), name),
                  null));
    }
    return found.list();
  }

  static Set<String> named(String root, Stream<Traversal> references) {
    return references
        .filter(reference -> reference.root().equals(root))
        .flatMap(reference -> Stream.ofNullable(reference.attributeAt(0)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static Stream<Traversal> inAssertions(TestRun run) {
    return references(
        run.assertions().stream()
            .flatMap(assertion -> Stream.of(assertion.test(), assertion.message())));
  }

  /** What the file as a whole names counts for every run. */
  private static Set<String> namedRuns(TestFile file, TestRun run) {
    Stream<Expression> variables =
        Stream.of(run.variables(), file.variables())
            .flatMap(each -> each.values().stream())
            .map(Attribute::expression);
    Stream<Expression> overrides =
        Stream.of(run.overrides(), file.overrides())
            .flatMap(List::stream)
            .flatMap(override -> Stream.ofNullable(override.values()));
    return named(
        "run",
        Stream.of(
                inAssertions(run),
                references(variables),
                references(overrides),
                file.providers().values().stream()
                    .flatMap(provider -> provider.body().references().stream()),
                references(
                    file.providers().values().stream()
                        .flatMap(provider -> Stream.ofNullable(provider.forEach()))))
            .flatMap(each -> each));
  }

  private static Stream<Traversal> references(Stream<Expression> expressions) {
    return expressions.flatMap(expression -> Expressions.references(expression).stream());
  }
}
