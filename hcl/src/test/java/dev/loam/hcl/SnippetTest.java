package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.Marks;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the snippets in the test resources, which carry their expected results. */
class SnippetTest {
  @TestFactory
  Stream<DynamicTest> expressions() throws IOException {
    return resource("expressions.txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line ->
            DynamicTest.dynamicTest(
                line, () -> checkExpression(line.replace('⏎', '\n').split(" ==> "))));
  }

  private static void checkExpression(String[] sides) {
    String source = sides[0];
    String[] expected = sides[1].split(" ", 2);
    switch (expected[0]) {
      case "error" ->
          assertThat(TestScope.errors(source))
              .as(source)
              .extracting(Diagnostic::summary)
              .containsExactly(expected[1]);
      case "unknown" ->
          assertThat(TestScope.value(source))
              .as(source)
              .isInstanceOf(UnknownValue.class)
              .extracting(Value::type)
              .hasToString(expected[1]);
      case "sensitive" ->
          assertThat(TestScope.value(source))
              .as(source)
              .isEqualTo(TestScope.value(expected[1]).withMarks(Marks.SENSITIVE));
      default ->
          assertThat(TestScope.value(source)).as(source).isEqualTo(TestScope.value(sides[1]));
    }
  }

  @TestFactory
  Stream<DynamicTest> syntaxErrors() throws IOException {
    return Arrays.stream(resource("syntax-errors.txt").split("\n---\n"))
        .flatMap(snippet ->
            Stream.of("\n", "\r\n")
                .map(ending ->
                    DynamicTest.dynamicTest(snippet, () -> checkErrors(snippet, ending))));
  }

  private static void checkErrors(String snippet, String lineEnding) {
    List<String> lines = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (String line : snippet.lines().toList()) {
      String[] parts = line.split(" <- ");
      lines.add(parts[0]);
      if (parts.length > 1) {
        expected.add(lines.size() + " " + parts[1]);
      }
    }
    Diagnostics diagnostics = new Diagnostics();
    Hcl.parseFile(
        new SourceFile(
            snippet.startsWith("{") ? "main.tf.json" : "main.tf", String.join(lineEnding, lines)),
        diagnostics);
    assertThat(diagnostics.list())
        .as(snippet)
        .map(error -> error.range().line() + " " + error.summary())
        .isEqualTo(expected);
  }

  @TestFactory
  Stream<DynamicTest> formatting() throws IOException {
    return Arrays.stream(resource("formatting.txt").split("(?m)^---\n"))
        .map(snippet -> snippet.split("===>\n"))
        .map(sides ->
            DynamicTest.dynamicTest(
                sides[0],
                () -> {
                  assertThat(TestScope.format(sides[0])).isEqualTo(sides[1]);
                  assertThat(TestScope.format("\uFEFF" + sides[0].replace("a=1\n", "a=1\r\n")))
                      .isEqualToNormalizingNewlines(sides[1]);
                }));
  }

  private static String resource(String name) throws IOException {
    try (var input = SnippetTest.class.getResourceAsStream("/" + name)) {
      return new String(input.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
