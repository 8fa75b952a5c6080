package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Checks each {@code expression => result} line of the files in {@code examples}. */
class ExamplesTest {
  static final Path FOLDER = Path.of("src/test/resources/examples");
  private static final String ARROW = " => ";

  @TestFactory
  List<DynamicTest> expressionsGiveTheirResults() throws IOException {
    Scope scope = Scope.of(Examples.UNKNOWNS, Examples.functions(FOLDER));
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .sorted()
          .map(file ->
              DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file, scope)))
          .toList();
    }
  }

  private static void check(Path file, Scope scope) throws IOException {
    List<String> examples =
        Files.readAllLines(file).stream().filter(line -> !line.startsWith("#")).toList();
    assertThat(examples).isNotEmpty();
    SoftAssertions all = new SoftAssertions();
    for (String example : examples) {
      String source = example.substring(0, example.lastIndexOf(ARROW));
      String actual = source + ARROW + Examples.result(source, scope);
      if (!actual.equals(example)) {
        all.assertThat(actual).isEqualTo(example);
      }
    }
    all.assertAll();
  }
}
