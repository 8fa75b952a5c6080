package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Misspellings;
import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.eval.TypeExpressions;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.values.Marks;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypeExpressionsTest {
  private final Diagnostics diagnostics = new Diagnostics();

  private TypeConstraint parse(String source) {
    return TypeExpressions.parse(TestScope.parse(source), diagnostics);
  }

  @Test
  void readsEveryKindOfType() {
    String source =
        "object({a = list(set(map(any))), b = optional(tuple([string, number, bool]))})";
    assertThat(parse(source).type()).hasToString(source);
    assertThat(diagnostics.list()).isEmpty();
  }

  @Test
  void defaultsFillAbsentAndNullAttributesFromTheOutsideIn() {
    TypeConstraint type =
        parse(
            "map(object({ a = optional(object({ b = optional(string, 1), c = optional(bool) }), {})"
                + " }))");
    Value applied =
        type.apply(TestScope.value("{ x = {}, y = { a = { b = null, c = true } }, z = null }"));
    assertThat(Literals.write(applied))
        .isEqualTo(
            Literals.write(
                TestScope.value(
                    "{ x = { a = { b = \"1\", c = null } }, y = { a = { b = \"1\", c = true } }, z"
                        + " = null }")));
  }

  @Test
  void warnsOfADroppedAttributeOnlyIfItLooksMisspelt() {
    Type type = parse("list(object({ size = optional(number), name = optional(string) }))").type();
    Value value =
        TestScope.value("[{ name = 1, nmae = 1, unrelated = 1 }, { sise = 1 }, { sise = 2 }]");
    assertThat(Misspellings.find(value, type, "var.disks", null))
        .singleElement()
        .extracting(Diagnostic::detail)
        .asString()
        .contains("var.disks[1]", "\"sise\"", "\"size\"");
    assertThat(Misspellings.find(value.withMarks(Marks.SENSITIVE), type, "var.disks", null))
        .isEmpty();
  }

  @Test
  void refusesWhatIsNotAType() {
    for (String source :
        List.of(
            "strnig",
            "\"string\"",
            "list",
            "list(string, bool)",
            "optional(string)",
            "object([])",
            "object({ \"a\" = bool })",
            "object({ a = bool, a = bool })",
            "object({ a = optional(number, \"x\") })",
            "tuple(bool)")) {
      Diagnostics errors = new Diagnostics();
      TypeExpressions.parse(TestScope.parse(source), errors);
      assertThat(errors.list()).as(source).hasSize(1);
    }
  }
}
