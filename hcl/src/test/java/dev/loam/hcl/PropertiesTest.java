package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.NameMap;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PropertiesTest {
  /** A, B and C stand for smaller expressions, and each underscore for white space or none. */
  private static final List<String> FORMS =
      List.of(
          "(_A_+_B_)",
          "(A -_B)",
          "(A_<_B)",
          "(A_>=_B)",
          "(A_==_B)",
          "(A_&&_B)",
          "(A_||_B)",
          "!_A",
          "-_A",
          "(flag_?_A_:_B)",
          "(A_?_B_:_C)",
          "[_A_,\n_B_,_]",
          "{_a_=_A_# note\n_bb_:_B\n}",
          "[A, B]_[_C_]",
          "(A)_[*]",
          "{ a = A }_._a",
          "\"${_A_}\"",
          "\"p-${A}_${~ B}\"",
          "\"%{_if A_}x%{_endif_}\"",
          "[_for k_,_v in [A, B]_:_[k, v] if C_]",
          "{for v in [A] : B_=>_v_...}",
          "concat_(_A_,_/* c */_B)",
          "(<<-E\n  ${_A_}\n  E\n)");

  private static final List<String> LEAVES =
      List.of("0", "1", "true", "false", "null", "\"a\"", "[]", "number", "flag", "text");
  private static final Map<String, Value> KNOWN =
      Map.of("number", Value.of(1), "flag", Value.TRUE, "text", Value.of("a"));

  @Provide
  Arbitrary<String> expressions() {
    return Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(1, 3))
        .as((seed, depth) -> expression(new Random(seed), depth));
  }

  private static String expression(Random random, int depth) {
    if (depth == 0) {
      return LEAVES.get(random.nextInt(LEAVES.size()));
    }
    StringBuilder text = new StringBuilder();
    FORMS
        .get(random.nextInt(FORMS.size()))
        .chars()
        .forEach(c -> {
          switch (c) {
            case 'A', 'B', 'C' -> text.append(expression(random, random.nextInt(depth)));
            case '_' -> text.append(List.of("", " ", "\t ").get(random.nextInt(3)));
            default -> text.append((char) c);
          }
        });
    return text.toString();
  }

  private static Value attempt(String file, Map<String, Value> names) {
    Expression expression =
        TestScope.parseFile("main.tf", file).attributes(new Diagnostics()).get("a").expression();
    return Evaluator.attempt(expression, TestScope.SCOPE.with(names));
  }

  @Property(seed = "1", tries = 500)
  void formattingKeepsMeaningAndSettles(@ForAll("expressions") String expression) {
    String file = "a=" + expression + "\n";
    String formatted = TestScope.format(file);
    assertThat(attempt(formatted, KNOWN)).isEqualTo(attempt(file, KNOWN));
    // Like Terraform, each run takes off one layer of "${"${...}"}".
    if (!formatted.startsWith("a = \"${")) {
      assertThat(TestScope.format(formatted)).isEqualTo(formatted);
    }
  }

  @Property(seed = "2", tries = 2000)
  void unknownsNeverContradictTheRealValues(@ForAll("expressions") String expression) {
    Value real = attempt("a=" + expression, KNOWN);
    if (real != null) {
      Value early =
          attempt(
              "a=" + expression,
              NameMap.copyOf(KNOWN).mapValues((_, value) -> Value.unknown(value.type())));
      assertThat(early).isNotNull();
      assertConsistent(early, real);
    }
  }

  private static void assertConsistent(Value early, Value real) {
    if (early instanceof UnknownValue unknown) {
      assertThat(unknown.refinement().excludes(real)).isFalse();
    } else if (early.isWhollyKnown()) {
      // A conditional whose other result has no type yet cannot convert the chosen one.
      assertThat(Conversions.convert(early, real.type())).isEqualTo(real);
    } else {
      List<Value> parts = Values.children(early);
      assertThat(Values.children(real)).hasSameSizeAs(parts);
      IntStream.range(0, parts.size())
          .forEach(i -> assertConsistent(parts.get(i), Values.children(real).get(i)));
    }
  }

  @Provide
  Arbitrary<String> awkwardText() {
    return Arbitraries.strings().withChars("$%{}\\\"\n\r\t\0 ~aé\u00a0\u200b").ofMaxLength(8);
  }

  @Property(seed = "3")
  void literalsReadBackAsTheSameValue(@ForAll("awkwardText") String text) {
    Value value =
        Value.object(
            Map.of(
                text,
                Value.tuple(List.of(Value.of(text), Value.of(-1), Value.NULL)),
                "for",
                Value.object(Map.of())));
    assertThat(TestScope.value(Literals.write(value))).isEqualTo(value);
  }
}
