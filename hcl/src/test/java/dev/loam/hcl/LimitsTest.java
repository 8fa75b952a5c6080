package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.values.Value;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Everything here runs on a stack of one megabyte, the usual default for any thread. */
class LimitsTest {
  private static final List<List<String>> NESTINGS =
      List.of(
          List.of("[", "]"),
          List.of("(", ")"),
          List.of("{ a = ", "}"),
          List.of("concat(", ")"),
          List.of("\"a${", "}\""),
          List.of("-", ""),
          List.of("false ? 1 : ", ""),
          List.of("[for v in [1] : ", "]"),
          List.of("", "[*]"),
          List.of("[0, 1][", "]"));

  private static void onSmallStack(Runnable test) throws Exception {
    FutureTask<Void> task = new FutureTask<>(test, null);
    Thread.ofPlatform().stackSize(1 << 20).start(task);
    task.get();
  }

  private static String nest(List<String> around, int depth) {
    return around.getFirst().repeat(depth) + "1" + around.getLast().repeat(depth);
  }

  @Test
  void worksJustBelowTheNestingLimit() throws Exception {
    onSmallStack(() -> {
      for (List<String> around : NESTINGS) {
        String source = nest(around, Limits.NESTING_DEPTH - 3);
        assertThat(TestScope.value(source).isWhollyKnown()).isTrue();
        assertThat(Expressions.references(TestScope.parse(source))).isEmpty();
        assertThat(TestScope.format("a = " + source)).startsWith("a = ");
      }
    });
  }

  @Test
  void refusesDeeperNestingWithOneError() throws Exception {
    List<SourceFile> files = new ArrayList<>();
    NESTINGS.forEach(around -> files.add(new SourceFile("a.tf", "a = " + nest(around, 100_000))));
    files.add(new SourceFile("a.tf", "a {\n".repeat(100_000)));
    files.add(new SourceFile("a.tf", "a = \"" + "%{ if true }".repeat(100_000) + "\""));
    files.add(new SourceFile("a.tf.json", "[".repeat(100_000)));
    onSmallStack(() -> {
      for (SourceFile file : files) {
        Diagnostics diagnostics = new Diagnostics();
        Hcl.parseFile(file, diagnostics);
        assertThat(diagnostics.list())
            .extracting(Diagnostic::summary)
            .containsExactly("Nesting is too deep");
      }
    });
  }

  @Test
  void lengthIsNotDepth() throws Exception {
    onSmallStack(() -> {
      assertThat(TestScope.value("0" + " + 1 * 1".repeat(50_000))).isEqualTo(Value.of(50_000));
      assertThat(TestScope.value("\"" + "${1}a".repeat(50_000) + "\"").asString()).hasSize(100_000);
      assertThat(TestScope.errors("server" + ".a[1 + 1]".repeat(50_000))).hasSize(1);
    });
  }

  @Test
  void stopsReportingAFloodOfErrors() {
    Diagnostics diagnostics = new Diagnostics();
    Hcl.parseFile(new SourceFile("a.tf", "a = (;\n".repeat(10_000)), diagnostics);
    assertThat(diagnostics.list()).hasSize(Limits.SYNTAX_ERRORS + 1);
  }

  @Test
  void refusesAFileThatIsTooLargeWithoutReadingIt(@TempDir Path folder) throws IOException {
    try (var file = new RandomAccessFile(folder.resolve("big.tf").toFile(), "rw")) {
      file.setLength(Limits.FILE_BYTES + 1L);
    }
    Diagnostics diagnostics = new Diagnostics();
    assertThat(SourceFile.read("big.tf", folder.resolve("big.tf"), diagnostics)).isNull();
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactly("File is too large");
  }
}
