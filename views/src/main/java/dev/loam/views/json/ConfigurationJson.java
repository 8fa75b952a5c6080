package dev.loam.views.json;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.model.version.VersionConstraint;
import dev.loam.values.NameMap;
import dev.loam.views.value.PlainJson;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/** The {@code configuration} of a JSON plan. */
final class ConfigurationJson {
  private final Configuration configuration;
  private final Schemas schemas;
  private final JsonGenerator json;
  private final ExpressionJson expressions;
  private final ProviderKeys providers;

  private ConfigurationJson(Configuration configuration, Schemas schemas, JsonGenerator json) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.json = json;
    expressions = new ExpressionJson(json);
    providers = new ProviderKeys(configuration);
  }

  static void write(Configuration configuration, Schemas schemas, JsonGenerator json) {
    new ConfigurationJson(configuration, schemas, json).write();
  }

  private void write() {
    Documents.objects(
        "provider_config",
        providers.entries(),
        json.writeStartObject(),
        (_, entry) -> provider(entry));
    module("root_module", configuration.root());
    json.writeEndObject();
  }

  private void provider(ProviderKeys.Entry entry) {
    ProviderBlock block = entry.block();
    json.writeStringProperty("name", entry.name())
        .writeStringProperty("full_name", entry.source().toString());
    Documents.text("alias", block == null ? null : block.name().alias(), json);
    String constraints =
        entry.module().requirements().values().stream()
            .filter(required -> required.source().equals(entry.source()))
            .flatMap(required -> required.constraints().stream())
            .collect(Collectors.joining(","));
    if (!constraints.isBlank()) {
      json.writeStringProperty(
          "version_constraint", VersionConstraint.parse(constraints).toString());
    }
    Documents.text("module_address", entry.module().path().toString(), json);
    if (block != null) {
      expressions.body(block.body(), schemas.schema(entry.source()).configuration());
    }
  }

  private void module(String property, ModuleConfig module) {
    Documents.objects(
        "outputs",
        module.outputs(),
        json.writeObjectPropertyStart(property),
        (_, output) -> {
          Documents.flag("sensitive", output.sensitive(), json);
          expressions.expression("expression", output.expression());
          expressions.dependsOn(output.dependsOn());
          Documents.text("description", output.description(), json);
        });
    List<Resource> resources =
        module.resources().values().stream()
            .filter(resource -> resource.name().mode() != ResourceMode.EPHEMERAL)
            .sorted(
                Comparator.comparing((Resource resource) -> !resource.name().isManaged())
                    .thenComparing(resource -> resource.name().toString(), NameMap.ORDER))
            .toList();
    Documents.array("resources", resources, json, resource -> resource(module.path(), resource));
    Documents.objects(
        "module_calls",
        module.calls(),
        json,
        (name, call) -> {
          json.writeStringProperty("source", call.source());
          expressions.arguments(call.arguments());
          expressions.repetition(call.repetition());
          module("module", configuration.module(module.path().child(name)));
          Documents.text("version_constraint", call.version(), json);
          expressions.dependsOn(call.dependsOn());
        });
    Documents.objects(
        "variables",
        module.variables(),
        json,
        (_, variable) -> {
          if (variable.defaultValue() != null) {
            PlainJson.write(variable.defaultValue(), json.writeName("default"));
          }
          Documents.text("description", variable.description(), json);
          Documents.flag("sensitive", variable.sensitive(), json);
        });
    json.writeEndObject();
  }

  private void resource(ModulePath module, Resource resource) {
    ResourceSchema schema = schemas.resource(resource.provider().source(), resource.name());
    Documents.name(
        resource.name(),
        json.writeStartObject().writeStringProperty("address", resource.name().toString()));
    json.writeStringProperty("provider_config_key", providers.of(module, resource.providerName()));
    Documents.array(
        "provisioners",
        resource.provisioners(),
        json,
        provisioner -> {
          json.writeStartObject().writeStringProperty("type", provisioner.type());
          expressions.arguments(provisioner.body().attributes(new Diagnostics()));
          json.writeEndObject();
        });
    expressions.body(resource.body(), schema.object());
    json.writeNumberProperty("schema_version", schema.version());
    expressions.repetition(resource.repetition());
    expressions.dependsOn(resource.dependsOn());
    json.writeEndObject();
  }
}
