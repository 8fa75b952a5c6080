package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFunctionsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.createDirectories(folder.resolve("d/sub"));
    Files.writeString(folder.resolve("d/a.txt"), "abc");
    Files.writeString(folder.resolve("d/.b.json"), "${a}");
    Files.writeString(folder.resolve("d/sub/c.txt"), "line\n${upper(name)}");
    Files.writeString(folder.resolve("nested"), "${templatefile(\"d/a.txt\", {})}");
    Files.write(folder.resolve("binary"), new byte[] {(byte) 0xFF});
  }

  private String result(String source) {
    return Examples.result(source, Scope.of(Map.of(), Examples.functions(folder)));
  }

  private String error(String source) {
    Diagnostics diagnostics = new Diagnostics();
    Examples.evaluate(source, Scope.of(Map.of(), Examples.functions(folder)), diagnostics);
    return diagnostics.list().getFirst().detail();
  }

  @Test
  void readsFromTheWorkingFolder() {
    assertThat(
            result(
                "[file(\"d/a.txt\"), filebase64(\"binary\"), filemd5(\"d/a.txt\") =="
                    + " md5(\"abc\")]"))
        .isEqualTo("[\"abc\", \"/w==\", true]");
    assertThat(result("[fileexists(\"d/a.txt\"), fileexists(\"absent\")]"))
        .isEqualTo("[true, false]");
    assertThat(result("abspath(\"x/../y\")")).isEqualTo("\"" + folder + "/y\"");
    assertThat(result("pathexpand(\"~/a\")")).isEqualTo("\"/home/someone/a\"");
  }

  @Test
  void explainsWhatIsWrongWithAFile() {
    assertThat(error("file(\"binary\")")).contains("not UTF-8");
    assertThat(error("file(\"d\")")).contains("is a folder");
    assertThat(error("file(\"absent\")")).contains("no file at \"absent\"");
    assertThat(error("file(sensitive(\"hidden\"))")).doesNotContain("hidden");
  }

  @Test
  void findsFilesByPattern() {
    assertThat(result("fileset(\"d\", \"*\")")).isEqualTo("set(string)[\".b.json\", \"a.txt\"]");
    assertThat(result("fileset(\"d\", \"**/*.txt\")"))
        .isEqualTo("set(string)[\"a.txt\", \"sub/c.txt\"]");
    assertThat(result("fileset(\"d/sub\", \"../[^b-z].{txt,md}\")"))
        .isEqualTo("set(string)[\"../a.txt\"]");
    assertThat(result("fileset(\"d/*\", \"*.txt\")")).isEqualTo("set(string)[\"../sub/c.txt\"]");
    assertThat(result("fileset(abspath(\"d\"), \"a.*\")")).isEqualTo("set(string)[\"a.txt\"]");
    assertThat(result("fileset(\"absent\", \"**\")")).isEqualTo("set(string)[]");
    assertThat(result("fileset(\"d\", \"[\")")).isEqualTo("error");
  }

  @Test
  void aLinkToAnEnclosingFolderEndsTheSearch() throws IOException {
    Files.createSymbolicLink(folder.resolve("d/sub/up"), folder.resolve("d"));
    assertThat(result("fileset(\"d\", \"**/c.txt\")")).isEqualTo("set(string)[\"sub/c.txt\"]");
  }

  @Test
  void rendersTemplates() {
    assertThat(result("templatefile(\"d/sub/c.txt\", { name = \"x\" })")).isEqualTo("\"line\\nX\"");
    assertThat(result("templatefile(\"d/.b.json\", { a = [1] })")).isEqualTo("[1]");
    assertThat(result("templatefile(\"d/a.txt\", { unused = sensitive(1) })"))
        .isEqualTo("sensitive(\"abc\")");
    assertThat(error("templatefile(\"d/sub/c.txt\", { names = 1 })"))
        .contains("d/sub/c.txt:2", "Did you mean \"names\"?");
    assertThat(error("templatefile(\"nested\", {})")).contains("only in OpenTofu's dialect");
  }
}
