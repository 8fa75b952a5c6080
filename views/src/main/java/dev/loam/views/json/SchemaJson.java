package dev.loam.views.json;

import static java.util.Objects.requireNonNull;

import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.NameMap;
import dev.loam.values.codec.ValueJson;
import dev.loam.views.terminal.Terminal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** The document of {@code providers schema -json}. */
public final class SchemaJson {
  private final JsonGenerator json;

  private SchemaJson(JsonGenerator json) {
    this.json = json;
  }

  public static void print(
      Terminal terminal, Collection<ProviderSource> providers, Schemas schemas) {
    // A provider that fails does so before anything is printed.
    providers.forEach(schemas::schema);
    Documents.print(
        terminal,
        json -> write(providers, schemas, json.writeStringProperty("format_version", "1.0")));
  }

  public static void write(
      Collection<ProviderSource> providers, Schemas schemas, JsonGenerator json) {
    Map<String, ProviderSchema> found = new TreeMap<>(NameMap.ORDER);
    providers.forEach(source -> found.put(source.toString(), schemas.schema(source)));
    Documents.objects(
        "provider_schemas", found, json, (_, provider) -> new SchemaJson(json).provider(provider));
  }

  private void provider(ProviderSchema provider) {
    json.writeObjectPropertyStart("provider").writeNumberProperty("version", 0);
    block(provider.configuration());
    json.writeEndObject();
    Map<String, ResourceSchema> managed =
        resources("resource_schemas", provider, ResourceMode.MANAGED);
    resources("data_source_schemas", provider, ResourceMode.DATA);
    resources("ephemeral_resource_schemas", provider, ResourceMode.EPHEMERAL);
    resources("list_resource_schemas", provider, ResourceMode.LIST);
    Documents.objects("functions", provider.functions(), json, (_, function) -> function(function));
    Documents.objects(
        "action_schemas",
        all(provider, ResourceMode.ACTION),
        json,
        (_, action) -> block(action.object()));
    managed.values().removeIf(resource -> resource.identity() == null);
    Documents.objects(
        "resource_identity_schemas",
        managed,
        json,
        (_, resource) -> {
          json.writeNumberProperty("version", resource.identityVersion());
          Documents.objects(
              "attributes",
              requireNonNull(resource.identity()).attributes(),
              json,
              (_, attribute) -> {
                ValueJson.writeType(attribute.type(), json.writeName("type"));
                Documents.text("description", attribute.documentation().description(), json);
                Documents.flag("required_for_import", attribute.required(), json);
                Documents.flag("optional_for_import", attribute.optional(), json);
              });
        });
  }

  private static Map<String, ResourceSchema> all(ProviderSchema provider, ResourceMode mode) {
    Map<String, ResourceSchema> resources = new TreeMap<>(NameMap.ORDER);
    provider
        .types(mode)
        .forEach(type -> resources.put(type, requireNonNull(provider.resource(mode, type))));
    return resources;
  }

  private Map<String, ResourceSchema> resources(
      String property, ProviderSchema provider, ResourceMode mode) {
    Map<String, ResourceSchema> resources = all(provider, mode);
    Documents.objects(
        property,
        resources,
        json,
        (_, resource) -> {
          json.writeNumberProperty("version", resource.version());
          block(resource.object());
        });
    return resources;
  }

  private void block(ObjectSchema schema) {
    attributes(schema, json.writeObjectPropertyStart("block"));
    Documents.objects(
        "block_types",
        schema.blocks(),
        json,
        (_, nested) -> {
          nesting(nested);
          block(nested.object());
          if (nested.minimumItems() > 0) {
            json.writeNumberProperty("min_items", nested.minimumItems());
          }
          if (nested.maximumItems() > 0) {
            json.writeNumberProperty("max_items", nested.maximumItems());
          }
        });
    documentation(schema.documentation());
    json.writeEndObject();
  }

  private void attributes(ObjectSchema schema, JsonGenerator out) {
    Documents.objects(
        "attributes",
        schema.attributes(),
        out,
        (_, attribute) -> {
          NestedSchema nested = attribute.nested();
          if (nested == null) {
            ValueJson.writeType(attribute.type(), out.writeName("type"));
          } else {
            attributes(nested.object(), out.writeObjectPropertyStart("nested_type"));
            nesting(nested);
            out.writeEndObject();
          }
          documentation(attribute.documentation());
          Documents.flag("required", attribute.required(), out);
          Documents.flag("optional", attribute.optional(), out);
          Documents.flag("computed", attribute.computed(), out);
          Documents.flag("sensitive", attribute.sensitive(), out);
          Documents.flag("write_only", attribute.writeOnly(), out);
        });
  }

  private void nesting(NestedSchema nested) {
    json.writeStringProperty("nesting_mode", nested.nesting().name().toLowerCase(Locale.ROOT));
  }

  private void documentation(Documentation documentation) {
    Documents.text("description", documentation.description(), json);
    json.writeStringProperty("description_kind", documentation.markdown() ? "markdown" : "plain");
    Documents.flag("deprecated", documentation.deprecated(), json);
    Documents.text("deprecation_message", documentation.deprecationMessage(), json);
  }

  private void function(FunctionSchema function) {
    Documents.text("description", function.documentation().description(), json);
    Documents.text("summary", function.summary(), json);
    Documents.text("deprecation_message", function.documentation().deprecationMessage(), json);
    ValueJson.writeType(function.returnType(), json.writeName("return_type"));
    Documents.array("parameters", function.parameters(), json, this::parameter);
    if (function.variadic() != null) {
      json.writeName("variadic_parameter");
      parameter(function.variadic());
    }
  }

  private void parameter(FunctionSchema.Argument parameter) {
    Documents.text("name", parameter.name(), json.writeStartObject());
    Documents.text("description", parameter.documentation().description(), json);
    Documents.flag("is_nullable", parameter.allowNull(), json);
    ValueJson.writeType(parameter.type(), json.writeName("type"));
    json.writeEndObject();
  }
}
