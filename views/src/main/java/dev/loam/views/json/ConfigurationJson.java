package dev.loam.views.json;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.model.version.VersionConstraint;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.value.PlainJson;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The {@code configuration} of a JSON plan, and the document of {@code show -config}. */
public final class ConfigurationJson {
  private final Configuration configuration;
  private final @Nullable Schemas schemas;

  /** On its own the document is OpenTofu's, which says more than Terraform's plan does. */
  private final boolean standalone;

  private final JsonGenerator json;
  private final ExpressionJson expressions;
  private final ProviderConfigKeys providers;

  private ConfigurationJson(
      Configuration configuration,
      @Nullable Schemas schemas,
      boolean standalone,
      JsonGenerator json) {
    this.standalone = standalone;
    this.configuration = configuration;
    this.schemas = schemas;
    this.json = json;
    expressions = new ExpressionJson(json);
    providers = new ProviderConfigKeys(configuration);
  }

  static void write(Configuration configuration, Schemas schemas, JsonGenerator json) {
    new ConfigurationJson(configuration, schemas, false, json.writeStartObject()).write();
    json.writeEndObject();
  }

  /** Without schemas, it describes the root module alone, and no expressions. */
  public static void print(
      Terminal terminal, Configuration configuration, @Nullable Schemas schemas) {
    Documents.print(
        terminal, json -> new ConfigurationJson(configuration, schemas, true, json).write());
  }

  private void write() {
    Documents.objects("provider_config", providers.entries(), json, (_, entry) -> provider(entry));
    module("root_module", configuration.root());
  }

  private void provider(ProviderConfigKeys.Entry entry) {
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
    if (block != null && schemas != null) {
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
          if (standalone) {
            Documents.flag("ephemeral", output.ephemeral(), json);
            Documents.text("deprecated", output.deprecated(), json);
          }
          if (schemas != null) {
            expressions.expression("expression", output.expression());
          }
          expressions.dependsOn(output.dependsOn());
          Documents.text("description", output.description(), json);
        });
    List<Resource> resources =
        module.resources().values().stream()
            .filter(resource -> resource.name().mode().isResource())
            .filter(resource -> standalone || resource.name().mode() != ResourceMode.EPHEMERAL)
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
          if (schemas != null) {
            expressions.arguments(call.arguments());
            expressions.repetition(call.repetition());
            module("module", configuration.module(module.path().child(name)));
          }
          Documents.text("version_constraint", call.version(), json);
          expressions.dependsOn(call.dependsOn());
        });
    Documents.objects("variables", module.variables(), json, (_, variable) -> variable(variable));
    Documents.array(
        "actions",
        module.resources().values().stream()
            .filter(block -> block.name().mode() == ResourceMode.ACTION)
            .toList(),
        json,
        action -> action(module.path(), action));
    json.writeEndObject();
  }

  /** As in Terraform, the provider's key is not followed up to the module that configures it. */
  private void action(ModulePath module, Resource action) {
    json.writeStartObject()
        .writeStringProperty("address", action.name().toString())
        .writeStringProperty("type", action.name().type())
        .writeStringProperty("name", action.name().name())
        .writeStringProperty(
            "provider_config_key", ProviderConfigKeys.key(module, action.providerName()));
    if (schemas != null) {
      expressions.repetition(action.repetition());
    }
    json.writeEndObject();
  }

  private void variable(Variable variable) {
    if (variable.defaultValue() != null) {
      PlainJson.write(variable.defaultValue(), json.writeName("default"));
    }
    Documents.text("description", variable.description(), json);
    Documents.flag("sensitive", variable.sensitive(), json);
    if (standalone) {
      if (variable.type().type() != Type.ANY) {
        ValueJson.writeType(variable.type().type(), json.writeName("type"));
      }
      Documents.flag("required", variable.defaultValue() == null, json);
      Documents.flag("ephemeral", variable.ephemeral(), json);
      Documents.text("deprecated", variable.deprecated(), json);
    }
  }

  private void resource(ModulePath module, Resource resource) {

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
          if (schemas != null) {
            expressions.arguments(provisioner.body().attributes(new Diagnostics()));
          }
          json.writeEndObject();
        });
    if (schemas != null) {
      ResourceSchema schema = schemas.resource(resource.provider().source(), resource.name());
      expressions.body(resource.body(), schema.object());
      json.writeNumberProperty("schema_version", schema.version());
      expressions.repetition(resource.repetition());
    }
    expressions.dependsOn(resource.dependsOn());
    json.writeEndObject();
  }
}
