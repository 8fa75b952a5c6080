package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A call that fails on a secret says why wherever it can, and never shows the secret. */
class SecretsTest {
  private static final String HIDDEN = "the reason is not shown";

  @TempDir Path folder;

  @Test
  void failuresGiveTheirReasonWithoutTheSecret() throws IOException {
    Files.writeString(folder.resolve("misspelt"), "${pasword}");
    Files.writeString(folder.resolve("indexing"), "${{ a = 1 }[password]}");
    Map.ofEntries(
            Map.entry("convert(toset([secret]), set(number))", "expected a number"),
            Map.entry("convert({ (secret) = \"x\" }, map(number))", "expected a number"),
            Map.entry("tonumber(secret)", "expected a number"),
            Map.entry("format(\"%d\", secret)", "expected a number"),
            Map.entry("merge({ a = secret }, 1)", "expected a map or object"),
            Map.entry("lookup({ a = secret }, \"b\")", "no key \"b\""),
            Map.entry("lookup({}, secret)", "no key (sensitive value)"),
            Map.entry("base64decode(secret)", "not Base64"),
            Map.entry("file(secret)", "no file at (sensitive value)"),
            Map.entry("templatefile(\"misspelt\", { password = secret })", "no key \"pasword\""),
            Map.entry("templatefile(\"indexing\", { password = secret })", "no attribute"),
            Map.entry("templatefile(\"misspelt\", { \"${secret} \" = 1 })", "cannot name"),
            Map.entry("[for s in sensitive([\"hunter2\"]) : lookup({}, s)]", HIDDEN),
            Map.entry("[for s in sensitive([\"hunter2\"]) : file(s)]", HIDDEN),
            Map.entry("formatdate(upper(secret), \"2030-01-01T00:00:00Z\")", HIDDEN))
        .forEach((source, reason) ->
            assertThat(error(source)).as(source).contains(reason).doesNotContain("hunter2"));
  }

  private String error(String source) {
    Scope scope =
        Scope.of(
            Map.of("secret", Value.of("hunter2").withMarks(Marks.SENSITIVE)),
            Examples.functions(folder));
    Diagnostics diagnostics = new Diagnostics();
    Examples.evaluate(source, scope, diagnostics);
    return diagnostics.list().getFirst().detail();
  }
}
