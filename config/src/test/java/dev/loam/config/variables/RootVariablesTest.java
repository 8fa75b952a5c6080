package dev.loam.config.variables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RootVariablesTest {
  @TempDir Path folder;
  private final Diagnostics diagnostics = new Diagnostics();

  private NameMap<InputValue> resolve(
      String declarations, Map<String, String> environment, VariableArgument... arguments) {
    ConfigFiles files = ConfigFiles.of(List.of(new SourceFile("main.tf", declarations)));
    ModuleConfig root = ConfigLoader.loadRoot(LoadOptions.of(files, Map.of()), diagnostics);
    return RootVariables.resolve(
        root,
        VariableSources.collect(folder, environment, List.of(arguments), diagnostics),
        diagnostics);
  }

  @Test
  void laterSourcesWin() throws IOException {
    Files.writeString(folder.resolve("terraform.tfvars"), "b = 1\nc = 1");
    Files.writeString(folder.resolve("a.auto.tfvars.json"), "{\"c\": 1, \"d\": 1}");
    Files.writeString(folder.resolve("named"), "e = 1");
    NameMap<InputValue> values =
        resolve(
            """
            variable a {}
            variable b {}
            variable c {}
            variable d {}
            variable e {}
            variable unset {}
            """,
            Map.of("TF_VAR_a", "1", "TF_VAR_b", "1"),
            new VariableArgument.Assignment("d=1"),
            new VariableArgument.Assignment("e=1"),
            new VariableArgument.File("named"));
    assertThat(values.values())
        .map(InputValue::origin)
        .containsExactly(
            "by a TF_VAR_ environment variable",
            "in terraform.tfvars",
            "in a.auto.tfvars.json",
            "by -var",
            "in named");
  }

  @Test
  void textIsAnExpressionOnlyForTypesThatAreNotPrimitive() {
    NameMap<InputValue> values =
        resolve(
            "variable a {}\nvariable b { type = any }", Map.of("TF_VAR_a", "[]", "TF_VAR_b", "[]"));
    assertThat(values.values())
        .map(InputValue::value)
        .containsExactly(Value.of("[]"), Value.tuple(List.of()));
  }

  @Test
  void anUndeclaredNameMattersAccordingToItsSource() throws IOException {
    Files.writeString(folder.resolve("terraform.tfvars"), "b = 1");
    resolve("", Map.of("TF_VAR_a", "1"), new VariableArgument.Assignment("c=1"));
    assertThat(diagnostics.list()).map(Diagnostic::isError).containsExactly(false, true);
  }

  @Test
  void errorsNeverQuoteASecret() throws IOException {
    Files.writeString(
        folder.resolve("terraform.tfvars.json"), "{\"a\": \"hunter2\", \"plain\": 1}");
    Files.writeString(folder.resolve("broken"), "c = \"hunter2\";");
    NameMap<InputValue> values =
        resolve(
            """
            variable a { sensitive = true }
            variable plain {}
            variable b {
              type = any
              sensitive = true
            }
            variable c {}
            """,
            Map.of("TF_VAR_b", "hunter2()"),
            new VariableArgument.File("broken"),
            new VariableArgument.Assignment("hunter2"),
            new VariableArgument.File("absent"));
    assertThat(values.get("plain").range().file().text()).doesNotContain("hunter2");
    assertThat(diagnostics.list())
        .hasSize(4)
        .allSatisfy(error ->
            assertThat(error.detail() + (error.range() == null ? "" : error.range().file().text()))
                .doesNotContain("hunter2"));
  }
}
