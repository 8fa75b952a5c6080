package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.values.NameMap;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** What a plan says about a result must still hold once the unknowns are known. */
class UnknownsTest {
  private static final FunctionTable FUNCTIONS = Examples.functions(Path.of("."));

  // S, N, B and L stand for any expression that gives a string, number, bool or list of strings.
  private static final Map<Character, List<String>> FORMS =
      Map.of(
          'S',
              List.of(
                  "s",
                  "t",
                  "\"a-\"",
                  "\"p-${S}\"",
                  "\"${S}${N}\"",
                  "upper(S)",
                  "join(S, L)",
                  "format(\"x:%s%d\", S, N)",
                  "jsonencode(L)",
                  "coalesce(S, S, \"z\")",
                  "(B ? S : S)",
                  "element(concat(L, tolist([S])), N)",
                  "lookup(zipmap(L, L), S, S)",
                  "substr(S, 0, N)"),
          'N',
              List.of(
                  "n",
                  "1",
                  "length(S)",
                  "length(L)",
                  "length(toset(L))",
                  "(N + N)",
                  "(N * N)",
                  "(B ? N : N)",
                  "max(N, N)",
                  "length(setproduct(L, L))"),
          'B',
              List.of(
                  "b",
                  "(S == S)",
                  "(L == L)",
                  "(N < N)",
                  "(N >= N)",
                  "(N == N)",
                  "(B && B)",
                  "(B || B)",
                  "(S == null)",
                  "startswith(S, S)",
                  "contains(L, S)",
                  "alltrue([B, B])",
                  "anytrue([B, B])",
                  "(toset(L) == toset(L))"),
          'L',
              List.of(
                  "l",
                  "tolist([S, S])",
                  "sort(L)",
                  "distinct(L)",
                  "compact(L)",
                  "concat(L, L)",
                  "reverse(L)",
                  "split(\"-\", S)",
                  "(B ? L : L)",
                  "formatlist(\"%s-\", L)",
                  "matchkeys(L, L, L)",
                  "sort(setunion(L, L))",
                  "sort(setsubtract(L, L))"));

  @Provide
  Arbitrary<Long> seeds() {
    return Arbitraries.randomValue(Random::nextLong);
  }

  @Property(seed = "1", tries = 3000)
  void unknownsNeverContradictRealValues(@ForAll("seeds") long seed) {
    Random random = new Random(seed);
    String source = expression(random, "SNBL".charAt(random.nextInt(4)), 3);
    NameMap<Value> real =
        NameMap.copyOf(
            Map.of(
                "s",
                text(random),
                "t",
                text(random),
                "n",
                Value.of(random.nextInt(3)),
                "b",
                Value.of(random.nextBoolean()),
                "l",
                Value.list(
                    Type.STRING,
                    Stream.generate(() -> text(random)).limit(random.nextInt(3)).toList())));
    Diagnostics diagnostics = new Diagnostics();
    Value applied = Examples.evaluate(source, Scope.of(real, FUNCTIONS), diagnostics);
    Assume.that(!diagnostics.hasErrors());

    Value planned =
        Examples.evaluate(
            source,
            Scope.of(real.mapValues((_, value) -> hide(value, random)), FUNCTIONS),
            diagnostics);

    assertThat(diagnostics.list()).as(source).isEmpty();
    assertThat(allows(planned, applied))
        .as("%s with %s: planned %s, got %s", source, real, Examples.show(planned), applied)
        .isTrue();
  }

  private static Value text(Random random) {
    return Value.of(List.of("", "a", "a-", "p-a", "é").get(random.nextInt(5)));
  }

  private static Value hide(Value value, Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> Value.unknown(value.type());
      case 1 -> Value.unknown(value.type(), Refinement.NOT_NULL);
      case 2 -> Values.mapChildren(value, child -> hide(child, random));
      default -> value;
    };
  }

  private static String expression(Random random, char kind, int depth) {
    List<String> forms = FORMS.get(kind);
    StringBuilder source = new StringBuilder();
    for (char character : forms.get(depth == 0 ? 0 : random.nextInt(forms.size())).toCharArray()) {
      source.append(
          FORMS.containsKey(character) ? expression(random, character, depth - 1) : character);
    }
    return source.toString();
  }

  private static boolean allows(Value planned, Value applied) {
    if (!planned.isKnown()) {
      return applied.type().conformsTo(planned.type()) && !Refinement.of(planned).excludes(applied);
    }
    if (planned.isWhollyKnown()) {
      return planned.equals(applied);
    }
    List<Value> elements = planned.elements();
    return elements.size() == applied.elements().size()
        && IntStream.range(0, elements.size())
            .allMatch(i -> allows(elements.get(i), applied.elements().get(i)));
  }
}
