package dev.loam.testprovider;

import com.google.protobuf.ByteString;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueMessagePack;
import java.util.Map;

/** Values to and from messages, on the provider's side. */
final class Wiring {
  private Wiring() {}

  static Value decode(Wire.Encoded encoded, Type type) {
    return encoded.getMsgpack().isEmpty()
        ? Value.nullOf(type)
        : ValueMessagePack.decode(encoded.getMsgpack().toByteArray(), type);
  }

  /** The fake has no dynamic attributes, so a value's own type is its schema's. */
  static Wire.Encoded encode(Value value) {
    return Wire.Encoded.newBuilder()
        .setMsgpack(ByteString.copyFrom(ValueMessagePack.encode(value, value.type())))
        .build();
  }

  static Wire.Identity identity(Value id) {
    return Wire.Identity.newBuilder().setData(encode(Value.object(Map.of("id", id)))).build();
  }

  /** A string attribute, which is empty if it or the object is null, unknown or absent. */
  static String text(Value object, String name) {
    return ValuePath.ROOT.attribute(name).find(object) instanceof StringValue(String text)
        ? text
        : "";
  }

  static Value with(Value object, String name, Value value) {
    return Value.object(object.entries().with(name, value));
  }

  static Wire.Problem error(String summary, String detail) {
    return Wire.Problem.newBuilder().setSeverity(1).setSummary(summary).setDetail(detail).build();
  }

  static Wire.Steps path(String attribute) {
    return Wire.Steps.newBuilder().addSteps(Wire.Step.newBuilder().setAttribute(attribute)).build();
  }
}
