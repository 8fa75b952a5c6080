package dev.loam.plugins.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueJson;
import dev.loam.values.codec.ValueMessagePack;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Converts the parts that many calls share to and from their messages. */
final class Messages {
  private static final int WARNING = 2;

  private Messages() {}

  static ByteString bytes(Bytes bytes) {
    return UnsafeByteOperations.unsafeWrap(bytes.array());
  }

  static Bytes bytes(ByteString bytes) {
    return Bytes.wrap(bytes.toByteArray());
  }

  static Wire.Encoded encode(Value value, Type type) {
    try {
      return Wire.Encoded.newBuilder()
          .setMsgpack(UnsafeByteOperations.unsafeWrap(ValueMessagePack.encode(value, type)))
          .build();
    } catch (ValueException e) {
      throw new DiagnosticException(
          Diagnostic.error("A value does not fit the provider's schema", e.describe() + ".")
              .withPath(e.path()));
    }
  }

  /** A value that was left out is null. */
  static Value decode(Wire.Encoded encoded, Type type) {
    if (!encoded.getMsgpack().isEmpty()) {
      return ValueMessagePack.decode(encoded.getMsgpack().toByteArray(), type);
    }
    return encoded.getJson().isEmpty()
        ? Value.nullOf(type)
        : ValueJson.decode(encoded.getJson().toByteArray(), type);
  }

  static Value identity(Wire.Identity identity, ResourceSchema schema) {
    return identity.hasData() && schema.identity() != null
        ? decode(identity.getData(), schema.identity().type())
        : Value.NULL;
  }

  static RemoteObject object(
      Wire.Encoded value, ByteString privateData, Wire.Identity identity, ResourceSchema schema) {
    return new RemoteObject(
        decode(value, schema.object().type()), bytes(privateData), identity(identity, schema));
  }

  static Wire.Stored stored(Bytes json, @Nullable NameMap<String> flat) {
    Wire.Stored.Builder stored = Wire.Stored.newBuilder().setJson(bytes(json));
    if (flat != null) {
      flat.forEach((key, value) ->
          stored.addFlat(Wire.Stored.Entry.newBuilder().setKey(key).setValue(value)));
    }
    return stored.build();
  }

  static Instant instant(Wire.Time time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  static ValuePath path(Wire.Steps steps) {
    ValuePath path = ValuePath.ROOT;
    for (Wire.Step step : steps.getStepsList()) {
      path =
          switch (step.getSelectorCase()) {
            case ATTRIBUTE -> path.attribute(step.getAttribute());
            case KEY -> path.key(step.getKey());
            case POSITION -> path.index(Value.of(step.getPosition()));
            case SELECTOR_NOT_SET -> path;
          };
    }
    return path;
  }

  static Diagnostic diagnostic(Wire.Problem problem) {
    Diagnostic error =
        Diagnostic.error(problem.getSummary(), problem.getDetail())
            .withPath(problem.getPath().getStepsCount() == 0 ? null : path(problem.getPath()));
    return problem.getSeverity() == WARNING ? error.asWarning() : error;
  }
}
