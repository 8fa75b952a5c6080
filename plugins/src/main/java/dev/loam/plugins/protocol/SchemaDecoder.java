package dev.loam.plugins.protocol;

import com.google.protobuf.ByteString;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.Documentation;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.Nesting;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns schema messages into the model's schemas. */
final class SchemaDecoder {
  private static final int MARKDOWN = 1;

  private SchemaDecoder() {}

  static ObjectSchema block(Wire.Block block) throws IOException {
    Map<String, NestedSchema> blocks = new HashMap<>();
    for (Wire.NestedBlock nested : block.getBlocksList()) {
      blocks.put(
          nested.getName(),
          new NestedSchema(
              nesting(nested.getNesting()),
              block(nested.getBlock()),
              nested.getMinimumItems(),
              nested.getMaximumItems()));
    }
    return new ObjectSchema(
        attributes(block.getAttributesList()),
        NameMap.copyOf(blocks),
        new Documentation(
            block.getDescription(),
            block.getTextKind() == MARKDOWN,
            block.getDeprecated(),
            block.getDeprecationMessage()));
  }

  private static NameMap<AttributeSchema> attributes(List<ByteString> encoded) throws IOException {
    Map<String, AttributeSchema> attributes = new HashMap<>();
    for (ByteString bytes : encoded) {
      Wire.Attribute attribute = Wire.Attribute.parseFrom(bytes);
      Wire.AttributeFive five = Wire.AttributeFive.parseFrom(bytes);
      NestedSchema nested = attribute.hasNested() ? nested(attribute.getNested()) : null;
      attributes.put(
          attribute.getName(),
          new AttributeSchema(
              nested == null ? type(attribute.getType()) : nested.attributeType(),
              nested,
              attribute.getRequired(),
              attribute.getOptional(),
              attribute.getComputed(),
              attribute.getSensitive(),
              attribute.getWriteOnly() || five.getWriteOnly(),
              new Documentation(
                  attribute.getDescription(),
                  attribute.getTextKind() == MARKDOWN,
                  attribute.getDeprecated(),
                  attribute.getDeprecationMessage() + five.getDeprecationMessage())));
    }
    return NameMap.copyOf(attributes);
  }

  private static NestedSchema nested(Wire.NestedAttributes nested) throws IOException {
    return new NestedSchema(
        nesting(nested.getNesting()),
        ObjectSchema.of(attributes(nested.getAttributesList())),
        0,
        0);
  }

  static ObjectSchema identity(Wire.IdentitySchema schema) {
    Map<String, AttributeSchema> attributes = new HashMap<>();
    for (Wire.IdentityAttribute attribute : schema.getAttributesList()) {
      attributes.put(
          attribute.getName(),
          new AttributeSchema(
              type(attribute.getType()),
              null,
              attribute.getRequiredForImport(),
              attribute.getOptionalForImport(),
              false,
              false,
              false,
              new Documentation(attribute.getDescription(), false, false, "")));
    }
    return ObjectSchema.of(attributes);
  }

  static FunctionSchema function(Wire.Signature signature) {
    return new FunctionSchema(
        signature.getParametersList().stream().map(SchemaDecoder::argument).toList(),
        signature.hasVariadic() ? argument(signature.getVariadic()) : null,
        type(signature.getResult().getType()),
        signature.getSummary(),
        new Documentation(
            signature.getDescription(),
            signature.getTextKind() == MARKDOWN,
            !signature.getDeprecationMessage().isEmpty(),
            signature.getDeprecationMessage()));
  }

  private static FunctionSchema.Argument argument(Wire.Parameter parameter) {
    return new FunctionSchema.Argument(
        parameter.getName(),
        type(parameter.getType()),
        parameter.getAllowNull(),
        parameter.getAllowUnknown(),
        new Documentation(
            parameter.getDescription(), parameter.getTextKind() == MARKDOWN, false, ""));
  }

  private static Type type(ByteString json) {
    // Nearly every attribute is one of these, and a JSON parser for each would be most of the work.
    return switch (json.toStringUtf8()) {
      case "\"string\"" -> Type.STRING;
      case "\"number\"" -> Type.NUMBER;
      case "\"bool\"" -> Type.BOOL;
      default -> ValueJson.decodeType(json.toByteArray());
    };
  }

  private static Nesting nesting(int number) throws IOException {
    return switch (number) {
      case 1 -> Nesting.SINGLE;
      case 2 -> Nesting.LIST;
      case 3 -> Nesting.SET;
      case 4 -> Nesting.MAP;
      case 5 -> Nesting.GROUP;
      default -> throw new IOException("there is no nesting mode " + number);
    };
  }
}
