package dev.loam.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.json.PlanJson;
import dev.loam.views.value.ValueText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConfigurationJsonTest {
  static Configuration load(Diagnostics diagnostics, SourceFile file) {
    return load(diagnostics, ConfigFiles.of(List.of(file)));
  }

  private static Configuration load(Diagnostics diagnostics, ConfigFiles files) {
    Configuration configuration = ConfigLoader.load(LoadOptions.of(files, Map.of()), diagnostics);
    diagnostics.throwIfErrors();
    return configuration;
  }

  @Test
  void describesAModuleTreeAsTerraformDoes() throws Exception {
    Path folder = Path.of(getClass().getResource("/recorded/configuration").toURI());
    Value described =
        describe(
            load(new Diagnostics(), ConfigFiles.onDisk(folder)),
            Files.readString(folder.resolve("schema.json")));
    assertThat(ValueText.of(described))
        .isEqualTo(
            ValueText.of(
                ValueJson.decodeImplied(Files.readString(folder.resolve("expected.json")))));
  }

  @Test
  void describesAnAttributeWrittenAsBlocksAsOneExpression() {
    Configuration configuration =
        load(
            new Diagnostics(),
            new SourceFile(
                "main.tf",
                """
                variable "port" {}
                resource "net_group" "fixed" {
                  rule { port = "80" }
                }
                resource "net_group" "open" {
                  rule { port = var.port }
                }
                """));
    List<Value> resources =
        describe(
                configuration,
                """
                {"provider_schemas": {"registry.terraform.io/hashicorp/net": {"resource_schemas": {"net_group": {"block": {"attributes": {
                  "rule": {"optional": true, "type": ["set", ["object", {"port": "number", "note": "string"}]]}}}}}}}}
                """)
            .attribute("root_module")
            .attribute("resources")
            .elements();
    assertThat(resources)
        .map(resource -> resource.attribute("expressions").attribute("rule"))
        .containsExactly(
            ValueJson.decodeImplied("{\"constant_value\": [{\"note\": null, \"port\": 80}]}"),
            ValueJson.decodeImplied("{\"references\": [\"var.port\"]}"));
  }

  private static Value describe(Configuration configuration, String schema) {
    Schemas schemas = JsonFixture.schemas(schema);
    return ValueJson.decodeImplied(
            Screen.of(terminal ->
                PlanJson.print(terminal, JsonFixture.plan("{}", schemas), configuration, schemas)))
        .attribute("configuration");
  }
}
