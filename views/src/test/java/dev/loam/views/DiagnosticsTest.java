package dev.loam.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Intent;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.diagnostic.DiagnosticJson;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.terminal.Preferences;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
  private static final SourceFile FILE =
      new SourceFile(
          "main.tf",
          "resource \"a_b\" \"c\" {\r\n  é = var.size + 1\r\n  key = \"swordfish\"\r\n}\r\n");

  private final Screen screen = new Screen(false);

  @Test
  void showsThePlaceAndTheValues() {
    print(
        false,
        Diagnostic.error("Not a number", "Give a number.", place("var.size"))
            .withAddress("a_b.c")
            .withFacts(List.of(new Diagnostic.Fact("var.size", "is \"x\""))));
    assertThat(screen.err())
        .isEqualTo(
            """

            Error: Not a number

              with a_b.c,
              on main.tf line 2, in resource "a_b" "c":
               2:   é = var.size + 1
                        ^^^^^^^^
                ├────────────────
                │ var.size is "x"

            Give a number.
            """);
    assertThat(screen.out()).isEmpty();
  }

  @Test
  void masksSecretsEvenWhereThePlaceCutsThroughOne() {
    screen.terminal.secrets().add("swordfish");
    Diagnostic error =
        Diagnostic.error("Refused swordfish", "The key swordfish is wrong.", place("sword"));
    print(false, error);
    DiagnosticJson.printValidation(screen.terminal, List.of(error));
    assertThat(List.of(screen.err(), screen.out()))
        .allSatisfy(text ->
            assertThat(text)
                .contains("(sensitive value)")
                .doesNotContain("sword")
                .doesNotContain("fish"));
  }

  @Test
  void foldsOnlyWarningsThatSayTheSame() {
    print(
        false,
        Diagnostic.warning("Old", "one", place("key")),
        Diagnostic.warning("Old", "one", place("é")),
        Diagnostic.warning("Old", "two", place("1")));
    assertThat(screen.out())
        .containsOnlyOnce("one\n\n(and 1 more like it)")
        .contains("two")
        .doesNotContain("line 3");
  }

  @Test
  void compactsWarnings() {
    print(
        true,
        Diagnostic.warning("Old", "first detail", place("key")),
        Diagnostic.warning("Old", "second detail", place("é")));
    assertThat(screen.out())
        .contains("- Old\n  on main.tf line 2 (and 1 more)\n")
        .doesNotContain("detail");
  }

  @Test
  void countsHighlightsInBytes() {
    DiagnosticJson.printValidation(
        screen.terminal, List.of(Diagnostic.error("Bad", "", place("var.size"))));
    Value document = ValueJson.decodeImplied(screen.out());
    assertThat(document.attribute("valid")).isEqualTo(Value.FALSE);
    assertThat(document.attribute("diagnostics").elements().getFirst().attribute("snippet"))
        .isEqualTo(
            ValueJson.decodeImplied(
                """
                {"context": "resource \\"a_b\\" \\"c\\"", "code": "  é = var.size + 1", "start_line": 2, "highlight_start_offset": 7, "highlight_end_offset": 15, "values": []}
                """));
  }

  @Test
  void showsEveryPlaceInAFileWithoutFailing() {
    for (int start = 0; start <= FILE.text().length(); start++) {
      for (int end : new int[] {start, FILE.text().length()}) {
        Screen own = new Screen(false);
        Range range = new Range(FILE, start, end);
        new DiagnosticText(own.terminal).print(List.of(Diagnostic.error("Bad", "", range)));
        assertThat(own.err()).contains("on main.tf line " + range.line());
      }
    }
  }

  @Test
  void namesEachUnfinishedCreate() {
    Instant time = Instant.parse("2030-01-02T03:04:05.678Z");
    List<Diagnostic> warning =
        UnfinishedCreates.warning(
            List.of(
                new Attempt(
                    "run-1",
                    new Intent(
                        JsonFixture.address("a_b.c[\"x\"]").current(),
                        Intent.Kind.CREATE,
                        time,
                        NameMap.copyOf(Map.of("name", Value.of("web")))),
                    Attempt.Stage.STARTED,
                    null),
                new Attempt(
                    "run-2",
                    new Intent(
                        JsonFixture.address("a_b.other").current(), Intent.Kind.CREATE, time),
                    Attempt.Stage.QUEUED,
                    null)),
            State.EMPTY);
    assertThat(warning.getFirst().detail())
        .contains(
            "may exist",
            "a_b.c[\"x\"], started 2030-01-02T03:04:05Z",
            "import {\n    to = a_b.c[\"x\"]\n",
            "loam state dismiss 'a_b.c[\"x\"]'")
        .containsSubsequence(
            "never learned the result",
            "name = \"web\"",
            "may never have been started",
            "a_b.other, queued");
    assertThat(UnfinishedCreates.warning(List.of(), State.EMPTY)).isEmpty();
  }

  private void print(boolean compact, Diagnostic... diagnostics) {
    new DiagnosticText(
            screen.terminal.with(
                new Preferences(
                    false,
                    false,
                    compact,
                    Preferences.Grouping.ALIKE,
                    Preferences.Grouping.ALIKE,
                    _ -> true)))
        .print(List.of(diagnostics));
  }

  private static Range place(String text) {
    return new Range(FILE, FILE.text().indexOf(text), FILE.text().indexOf(text) + text.length());
  }
}
