package dev.loam.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostic.Fact;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Position;
import dev.loam.hcl.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticTest {
  @Test
  void showsTheValuesInvolvedAndTheNearestName() {
    Diagnostic error = TestScope.errors("server.prots").getFirst();
    assertThat(error.range().text()).isEqualTo(".prots");
    assertThat(error.detail()).endsWith("Did you mean \"ports\"?");
    assertThat(error.facts()).containsExactly(new Fact("server", "is an object with 2 attributes"));
    assertThat(TestScope.errors("server.name + 1").getFirst().facts())
        .containsExactly(new Fact("server.name", "is \"web\""));
  }

  @Test
  void reportsIndependentMistakesTogether() {
    assertThat(TestScope.errors("[nope.a.b + 1, concat(1 + true), { a = [][0] }]")).hasSize(3);
  }

  @Test
  void neverShowsASecret() {
    for (String source :
        List.of(
            "secret + 1",
            "reject(secret)",
            "server[secret]",
            "[for s in secrets : s + 1]",
            "[for s in secrets : reject(s)]",
            "[for s in secrets : [for t in [s] : server[t]]]",
            "{ for s in [1, 2] : secret => s }",
            "true ? { (secret) = [] } : { a = 1 }",
            "[for s in secrets : true ? { (s) = [] } : { a = 1 }]")) {
      assertThat(TestScope.errors(source))
          .as(source)
          .isNotEmpty()
          .allSatisfy(
              error -> assertThat(error.detail() + error.facts()).doesNotContain("hunter2"));
    }
    assertThat(TestScope.errors("reject(\"plain\")").getFirst().detail()).contains("plain is bad");
  }

  @Test
  void countsColumnsInGraphemesAndOffsetsInBytes() {
    SourceFile file = new SourceFile("f", "\uFEFFé\r\ne\u0301😀x");
    assertThat(file.position(file.text().indexOf('x'))).isEqualTo(new Position(2, 3, 14));
    assertThat(file.line(1)).isEqualTo("é");
  }

  @Test
  void refusesOtherEncodingsWithOneError() {
    for (var encoding : List.of(StandardCharsets.UTF_16, StandardCharsets.ISO_8859_1)) {
      Diagnostics diagnostics = new Diagnostics();
      assertThat(
              SourceFile.decode("main.tf", "a = 1\nb = \"café\"\n".getBytes(encoding), diagnostics))
          .isNull();
      assertThat(diagnostics.list())
          .extracting(Diagnostic::summary)
          .containsExactly("File is not UTF-8");
    }
  }

  @Test
  void aCommentDoesNotHideAFileWithLoneCarriageReturns() {
    for (String text : List.of("# note\ra = 1\r// more\rb = 2\r", "a = 1 // note\rb = 2\n")) {
      Diagnostics diagnostics = new Diagnostics();
      Hcl.parseFile(new SourceFile("main.tf", text), diagnostics);
      assertThat(diagnostics.list().getFirst().detail()).contains("LF or CRLF");
    }
    for (String text : List.of("# note\r\n", "# a\rb c\na = 1\n")) {
      assertThat(TestScope.format(text)).isEqualTo(text);
    }
  }
}
