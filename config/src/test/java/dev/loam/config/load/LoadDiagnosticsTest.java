package dev.loam.config.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the configurations in the test resources, which carry their expected diagnostics. */
class LoadDiagnosticsTest {
  @TestFactory
  Stream<DynamicTest> snippets() throws IOException {
    try (var input = getClass().getResourceAsStream("/load-diagnostics.txt")) {
      return Arrays.stream(
              new String(input.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^---\n"))
          .map(snippet -> DynamicTest.dynamicTest(snippet, () -> check(snippet)));
    }
  }

  private static void check(String snippet) {
    List<String> expected = new ArrayList<>();
    for (SourceFile file : Sources.files(snippet)) {
      for (int line = 1; line <= file.text().lines().count(); line++) {
        String[] parts = file.line(line).split(" <- ");
        if (parts.length > 1) {
          expected.add(file.name() + ":" + line + " " + parts[1]);
        }
      }
    }
    Diagnostics diagnostics = new Diagnostics();
    Sources.load(
        ConfigFiles.of(Sources.files(snippet.replaceAll(" <- .*", ""))), Map.of(), diagnostics);
    assertThat(diagnostics.list())
        .map(each -> each.range() + " " + each.summary())
        .containsExactlyInAnyOrderElementsOf(expected);
  }
}
