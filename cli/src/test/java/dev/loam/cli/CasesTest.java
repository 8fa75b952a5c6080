package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Plays every file under {@code src/test/cases}. {@code -Dcases=REGEX} picks some by path. */
@Execution(ExecutionMode.CONCURRENT)
class CasesTest {
  @TestFactory
  List<DynamicTest> cases(@TempDir Path temporary) throws IOException {
    Path cases = TestTools.ROOT.resolve("cli/src/test/cases");
    Pattern chosen = Pattern.compile(System.getProperty("cases", ""));
    try (Stream<Path> files = Files.walk(cases)) {
      List<DynamicTest> tests =
          files
              .map(file -> cases.relativize(file).toString())
              .filter(name -> name.endsWith(".case") && chosen.matcher(name).find())
              .sorted()
              .map(name ->
                  DynamicTest.dynamicTest(
                      name,
                      () -> {
                        try {
                          CaseFile.play(
                              Files.readString(cases.resolve(name)),
                              new Sandbox(Files.createTempDirectory(temporary, "case")));
                        } catch (AssertionError e) {
                          throw new AssertionError(name + ": " + e.getMessage(), e);
                        }
                      }))
              .toList();
      assertThat(tests).as("cases whose paths match %s", chosen).isNotEmpty();
      return tests;
    }
  }
}
