package dev.loam.config.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.RawVariable;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigLoaderTest {
  private final Diagnostics diagnostics = new Diagnostics();

  private static Resource only(ModuleConfig module) {
    assertThat(module.resources()).hasSize(1);
    return module.resources().firstEntry().getValue();
  }

  @Test
  void resolvesProvidersThroughCalls() {
    Configuration configuration =
        Sources.load(
            """
            provider "a" { alias = "west" }
            module "inherits" { source = "./outer" }
            module "passed" {
              source    = "./outer"
              providers = { a = a.west }
            }
            @@ outer/main.tf
            module "inner" { source = "../inner" }
            @@ inner/main.tf.json
            {
              "terraform": {"required_providers": {"renamed": {"source": "hashicorp/a"}}},
              "resource": {"a_b": {"c": {"provider": "renamed"}}}
            }
            """);
    ProviderSource source = ProviderSource.implied("a", ProviderSource.TERRAFORM_REGISTRY);
    ModuleConfig passed = configuration.module(new ModulePath(List.of("passed", "inner")));
    assertThat(only(passed).provider())
        .isEqualTo(new ProviderAddress(ModulePath.ROOT, source, "west"));
    assertThat(only(configuration.module(new ModulePath(List.of("inherits", "inner")))).provider())
        .isEqualTo(new ProviderAddress(ModulePath.ROOT, source, null));
    assertThat(passed.directory()).isEqualTo("inner");
    assertThat(configuration.files())
        .map(SourceFile::name)
        .containsExactly("main.tf", "outer/main.tf", "inner/main.tf.json");
  }

  @Test
  void anEmptyProviderBlockStandsOnlyForWhatIsPassed() {
    Configuration configuration =
        Sources.load(
            """
            provider "a" {}
            module "own" { source = "./m" }
            module "passed" {
              source    = "./m"
              providers = { a = a }
            }
            @@ m/main.tf
            provider "a" {}
            resource "a_b" "c" {}
            """);
    ModuleConfig own = configuration.module(ModulePath.ROOT.child("own"));
    ModuleConfig passed = configuration.module(ModulePath.ROOT.child("passed"));
    assertThat(only(own).provider()).isEqualTo(own.providers().getFirst().address());
    assertThat(only(passed).provider().module()).isEqualTo(ModulePath.ROOT);
    assertThat(passed.providers()).isEmpty();
  }

  @Test
  void overridesApplyLastAndMergeLifecyclesByArgument() {
    ModuleConfig root =
        Sources.load(
                """
                variable "size" { default = "1" }
                resource "a_b" "c" {
                  kept     = var.kept
                  replaced = var.old
                  lifecycle {
                    prevent_destroy = true
                    ignore_changes  = [tags.Name]
                  }
                }
                @@ a_override.tf
                variable "size" { type = number }
                resource "a_b" "c" {
                  replaced = var.new
                  lifecycle { prevent_destroy = false }
                }
                """)
            .root();
    assertThat(root.variables().get("size").defaultValue()).isEqualTo(Value.of(1));
    assertThat(only(root).body().references())
        .map(Traversal::toString)
        .containsExactly("var.kept", "var.new");
    assertThat(((Expression.Literal) only(root).lifecycle().preventDestroy()).value())
        .isEqualTo(Value.of(false));
    assertThat(only(root).lifecycle().ignoreChanges())
        .map(Lifecycle.Ignored::path)
        .containsExactly(ValuePath.ROOT.attribute("tags").attribute("Name"));
  }

  @Test
  void anImportTakesItsResourcesProvider() {
    ModuleConfig root =
        Sources.load(
                """
                provider "a" { alias = "west" }
                resource "a_b" "c" { provider = a.west }
                import {
                  for_each = []
                  to       = a_b.c[each.key]
                  id       = each.value
                }
                """)
            .root();
    assertThat(root.imports().getFirst().provider().alias()).isEqualTo("west");
    assertThat(root.imports().getFirst().key().range().text()).isEqualTo("each.key");
  }

  @Test
  void sourcesMayUseConstVariablesOfAnyLevel() {
    List<SourceFile> files =
        Sources.files(
            """
            variable "kind" { const = true }
            locals { folder = "./${var.kind}" }
            module "m" {
              source = "./m"
              inner  = local.folder
            }
            @@ m/main.tf
            variable "inner" { const = true }
            module "n" { source = var.inner }
            """);
    Configuration configuration =
        Sources.load(
            ConfigFiles.of(files),
            Map.of("kind", new RawVariable.Text("blue", RawVariable.Source.ARGUMENT)),
            diagnostics);
    assertThat(configuration.modules().lastEntry().getValue().directory()).isEqualTo("m/blue");
    Sources.load(ConfigFiles.of(files), Map.of(), diagnostics);
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactly("No value for a variable that is needed early");
  }

  @Test
  void refusesTreesThatAreTooDeepOrTooWide() {
    for (List<String> calls : List.of(List.of("a"), List.of("a", "b"))) {
      List<SourceFile> files = new ArrayList<>();
      for (int level = 0; level < (calls.size() == 1 ? 200 : 40); level++) {
        String text =
            calls.stream()
                .map(name -> "module " + name + " { source = \"./m\" }\n")
                .collect(Collectors.joining());
        files.add(new SourceFile("m/".repeat(level) + "main.tf", text));
      }
      Diagnostics errors = new Diagnostics();
      Sources.load(ConfigFiles.of(files), Map.of(), errors);
      assertThat(errors.list()).extracting(Diagnostic::summary).containsExactly("Too many modules");
    }
  }

  @Test
  void readsOnlyConfigurationFilesFromDisk(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("main.tf"), "\uFEFFmodule \"m\" {\r\n\tsource = \"./absent\"\r\n}");
    for (String ignored : List.of(".#main.tf", "main.tf~", "main.tf.bak", "notes.json")) {
      Files.writeString(folder.resolve(ignored), "not configuration");
    }
    Files.createDirectory(folder.resolve("folder.tf"));
    Sources.load(ConfigFiles.onDisk(folder), Map.of(), diagnostics);
    assertThat(diagnostics.list())
        .map(Diagnostic::toString)
        .containsExactly(
            "main.tf:1: Cannot read a module's folder: absent cannot be read: it does not exist.");
  }
}
