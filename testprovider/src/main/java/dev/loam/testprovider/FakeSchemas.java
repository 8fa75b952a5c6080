package dev.loam.testprovider;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.codec.ValueJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the fake provider declares. */
final class FakeSchemas {
  static final ObjectSchema PROVIDER =
      ObjectSchema.of(
          Map.of(
              "directory",
              text(),
              "token",
              sensitive(false),
              "refuse",
              AttributeSchema.optional(Type.BOOL)));
  static final ObjectSchema META = ObjectSchema.of(Map.of("note", text()));
  static final Type IDENTITY = Type.object(Map.of("id", Type.STRING));
  static final ObjectSchema LOOKUP =
      ObjectSchema.of(
          scriptable(
              Map.of(
                  "id",
                  AttributeSchema.required(Type.STRING),
                  "name",
                  AttributeSchema.computed(Type.STRING),
                  "value",
                  AttributeSchema.computed(Type.STRING))));
  static final ObjectSchema LEASE =
      ObjectSchema.of(
          scriptable(
              Map.of(
                  "name",
                  AttributeSchema.required(Type.STRING),
                  "renew_after_ms",
                  AttributeSchema.optional(Type.NUMBER),
                  "token",
                  sensitive(true))));

  static final ObjectSchema SIGNAL =
      ObjectSchema.of(
          scriptable(
              Map.of(
                  "name",
                  AttributeSchema.required(Type.STRING),
                  "password_wo",
                  new AttributeSchema(
                      Type.STRING, null, false, true, false, false, true, Documentation.NONE))));
  static final ObjectSchema SEARCH =
      ObjectSchema.of(
          scriptable(Map.of("prefix", text(), "invent", AttributeSchema.optional(Type.NUMBER))));

  private final int protocol;
  private final Map<String, ObjectSchema> resources;

  FakeSchemas(int protocol) {
    this.protocol = protocol;
    Map<String, AttributeSchema> attributes =
        scriptable(
            Map.of(
                "id", AttributeSchema.computed(Type.STRING),
                "name", AttributeSchema.required(Type.STRING),
                "zone",
                    new AttributeSchema(
                        Type.STRING, null, false, true, true, false, false, Documentation.NONE),
                "value", text(),
                "tags", AttributeSchema.optional(Type.map(Type.STRING)),
                "secret", sensitive(false),
                "password_wo",
                    new AttributeSchema(
                        Type.STRING, null, false, true, false, false, true, Documentation.NONE),
                "revision", AttributeSchema.computed(Type.NUMBER),
                "legacy", AttributeSchema.optional(Type.BOOL)));
    ObjectSchema thing = ObjectSchema.of(attributes);
    ObjectSchema inner =
        ObjectSchema.of(
            Map.of(
                "key",
                text(),
                "hidden",
                sensitive(false),
                "derived",
                AttributeSchema.computed(Type.STRING)));
    Map<String, NestedSchema> blocks = new HashMap<>();
    for (Nesting nesting : Nesting.values()) {
      String word = nesting.name().toLowerCase(Locale.ROOT);
      NestedSchema nested = new NestedSchema(nesting, inner, 0, 0);
      blocks.put(word + "_block", nested);
      if (protocol == 6 && nesting != Nesting.GROUP) {
        attributes.put(
            word + "_attribute",
            new AttributeSchema(
                nested.attributeType(),
                nested,
                false,
                true,
                false,
                false,
                false,
                Documentation.NONE));
      }
    }
    resources =
        Map.of(
            "fake_thing",
            thing,
            "fake_nested",
            new ObjectSchema(
                NameMap.copyOf(attributes), NameMap.copyOf(blocks), Documentation.NONE));
  }

  ObjectSchema resource(String type) {
    return requireNonNull(resources.get(type), type);
  }

  Wire.SchemaResponse.Builder response(Wire.ServerCapabilities capabilities) {
    Wire.Parameter.Builder parameter = Wire.Parameter.newBuilder().setType(type(Type.STRING));
    var response =
        Wire.SchemaResponse.newBuilder()
            .setProvider(schema(0, PROVIDER))
            .setProviderMeta(schema(0, META))
            .setCapabilities(capabilities)
            .putDataSources("fake_lookup", schema(0, LOOKUP))
            .putEphemeralResources("fake_lease", schema(0, LEASE))
            .putActions(
                "fake_signal", Wire.ActionSchema.newBuilder().setSchema(schema(0, SIGNAL)).build())
            .putListResources("fake_thing", schema(0, SEARCH))
            .putFunctions(
                "join",
                Wire.Signature.newBuilder()
                    .addParameters(parameter.setName("separator"))
                    .setVariadic(parameter.setName("parts"))
                    .setResult(Wire.Result.newBuilder().setType(type(Type.STRING)))
                    .build());
    resources.forEach((name, schema) -> response.putResources(name, schema(1, schema)));
    return response;
  }

  Wire.IdentitySchemasResponse.Builder identities() {
    var identity =
        Wire.IdentitySchema.newBuilder()
            .setVersion(1)
            .addAttributes(
                Wire.IdentityAttribute.newBuilder()
                    .setName("id")
                    .setType(type(Type.STRING))
                    .setRequiredForImport(true))
            .build();
    var response = Wire.IdentitySchemasResponse.newBuilder();
    resources.keySet().forEach(name -> response.putSchemas(name, identity));
    return response;
  }

  private static Map<String, AttributeSchema> scriptable(Map<String, AttributeSchema> own) {
    Map<String, AttributeSchema> attributes = new HashMap<>(own);
    List.of("fault", "during", "only_if", "wait_for").forEach(name -> attributes.put(name, text()));
    attributes.put("sleep_ms", AttributeSchema.optional(Type.NUMBER));
    return attributes;
  }

  private static AttributeSchema text() {
    return AttributeSchema.optional(Type.STRING);
  }

  private static AttributeSchema sensitive(boolean computed) {
    return new AttributeSchema(
        Type.STRING, null, false, !computed, computed, true, false, Documentation.NONE);
  }

  Wire.Schema schema(long version, ObjectSchema object) {
    return Wire.Schema.newBuilder().setVersion(version).setBlock(block(object)).build();
  }

  private Wire.Block block(ObjectSchema object) {
    var block = Wire.Block.newBuilder().addAllAttributes(attributes(object));
    object
        .blocks()
        .forEach((name, nested) ->
            block.addBlocks(
                Wire.NestedBlock.newBuilder()
                    .setName(name)
                    .setNesting(number(nested.nesting()))
                    .setBlock(block(nested.object()))));
    return block.build();
  }

  private List<ByteString> attributes(ObjectSchema object) {
    List<ByteString> encoded = new ArrayList<>();
    object
        .attributes()
        .forEach((name, schema) -> {
          var attribute =
              Wire.Attribute.newBuilder()
                  .setName(name)
                  .setRequired(schema.required())
                  .setOptional(schema.optional())
                  .setComputed(schema.computed())
                  .setSensitive(schema.sensitive())
                  .setWriteOnly(protocol == 6 && schema.writeOnly());
          NestedSchema nested = schema.nested();
          if (nested == null) {
            attribute.setType(type(schema.type()));
          } else {
            attribute.setNested(
                Wire.NestedAttributes.newBuilder()
                    .setNesting(number(nested.nesting()))
                    .addAllAttributes(attributes(nested.object())));
          }
          encoded.add(
              attribute
                  .build()
                  .toByteString()
                  .concat(
                      Wire.AttributeFive.newBuilder()
                          .setWriteOnly(protocol == 5 && schema.writeOnly())
                          .build()
                          .toByteString()));
        });
    return encoded;
  }

  private static int number(Nesting nesting) {
    return 1
        + List.of(Nesting.SINGLE, Nesting.LIST, Nesting.SET, Nesting.MAP, Nesting.GROUP)
            .indexOf(nesting);
  }

  private static ByteString type(Type type) {
    return ByteString.copyFrom(ValueJson.encodeType(type));
  }
}
