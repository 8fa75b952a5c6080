package dev.loam.testprovider;

import static dev.loam.testprovider.Wiring.encode;
import static dev.loam.testprovider.Wiring.text;
import static dev.loam.testprovider.Wiring.with;

import com.google.protobuf.MessageLite;
import dev.loam.model.Bytes;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.plugins.protocol.ProtocolCall;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * A {@code terraform_data} whose objects drift. It keeps nothing, and what a read finds follows
 * from the object alone, so one server gives any number of runs the same answers.
 */
public final class DriftingProvider {
  public static final String SOURCE = "example.test/loam/drifting";

  private static final int PROTOCOL = 6;
  private static final String TYPE = "terraform_data";
  private static final String TRIGGERS = "triggers_replace";
  private static final ObjectSchema SCHEMA =
      ObjectSchema.of(
          Map.of(
              "id",
              AttributeSchema.computed(Type.STRING),
              "input",
              AttributeSchema.optional(Type.STRING),
              "output",
              AttributeSchema.computed(Type.STRING),
              TRIGGERS,
              AttributeSchema.optional(Type.list(Type.STRING))));
  private static final Value ABSENT = Value.nullOf(SCHEMA.type());
  private static final Value UNKNOWN = Value.unknown(Type.STRING);

  private DriftingProvider() {}

  /** Serves until this process ends. Gives the value for {@code TF_REATTACH_PROVIDERS}. */
  public static String listen(Path socket) throws IOException {
    ProviderServer server = new ProviderServer(PROTOCOL);
    for (ProtocolCall method : ProtocolCall.values()) {
      server.serve(method, (request, replies) -> replies.accept(answer(method, request)));
    }
    server.start(socket, Integer.MAX_VALUE, () -> {});
    return """
    {"%s":{"Protocol":"grpc","ProtocolVersion":%d,"Pid":%d,"Test":true,"Addr":{"Network":"unix","String":"%s"}}}\
    """
        .formatted(SOURCE, PROTOCOL, ProcessHandle.current().pid(), socket);
  }

  private static MessageLite.Builder answer(ProtocolCall method, byte[] request)
      throws IOException {
    return switch (method) {
      case SCHEMA -> {
        FakeSchemas schemas = new FakeSchemas(PROTOCOL);
        yield Wire.SchemaResponse.newBuilder()
            .setProvider(schemas.schema(0, ObjectSchema.EMPTY))
            .putResources(TYPE, schemas.schema(0, SCHEMA));
      }
      case UPGRADE -> {
        byte[] json = Wire.UpgradeRequest.parseFrom(request).getStored().getJson().toByteArray();
        yield Wire.ValueResponse.newBuilder()
            .setValue(encode(StoredAttributes.decode(Bytes.wrap(json), SCHEMA.type())));
      }
      case READ ->
          Wire.ReadResponse.newBuilder()
              .setValue(encode(drift(decode(Wire.ReadRequest.parseFrom(request).getCurrent()))));
      case PLAN -> plan(Wire.PlanRequest.parseFrom(request));
      case APPLY ->
          Wire.ApplyResponse.newBuilder()
              .setValue(encode(made(decode(Wire.ApplyRequest.parseFrom(request).getPlanned()))));
      case IMPORT -> {
        Value blank =
            Value.object(SCHEMA.attributes().mapValues((_, each) -> Value.nullOf(each.type())));
        Value id = Value.of(Wire.ImportRequest.parseFrom(request).getId());
        yield Wire.ImportResponse.newBuilder()
            .addFound(
                Wire.Found.newBuilder().setType(TYPE).setValue(encode(with(blank, "id", id))));
      }
      default -> Wire.ProblemsResponse.newBuilder();
    };
  }

  /** One object in four is found to be gone, or to have another value. */
  private static Value drift(Value object) {
    Value edited = Value.of(text(object, "input") + "~");
    return switch (new SplittableRandom((text(object, "id") + edited.asString()).hashCode())
        .nextInt(20)) {
      case 0, 1 -> ABSENT;
      case 2 -> with(with(object, "input", edited), "output", edited);
      case 3 -> with(object, "output", edited);
      case 4 -> with(object, TRIGGERS, Value.list(Type.STRING, List.of(edited)));
      default -> object;
    };
  }

  private static Wire.PlanResponse.Builder plan(Wire.PlanRequest request) {
    Value prior = decode(request.getPrior());
    Value planned = decode(request.getProposed());
    var response = Wire.PlanResponse.newBuilder();
    if (planned.isNull()) {
      return response.setValue(encode(planned));
    }
    if (prior.isNull()) {
      planned = with(planned, "id", UNKNOWN);
    } else if (!prior.attribute(TRIGGERS).equals(planned.attribute(TRIGGERS))) {
      response.addReplacePaths(Wiring.path(TRIGGERS));
    }
    if (prior.isNull() || !prior.attribute("input").equals(planned.attribute("input"))) {
      planned = with(planned, "output", UNKNOWN);
    }
    return response.setValue(encode(planned));
  }

  private static Value made(Value planned) {
    if (planned.isNull()) {
      return planned;
    }
    Value named =
        planned.attribute("id").isKnown()
            ? planned
            : with(planned, "id", Value.of(UUID.randomUUID().toString()));
    return named.attribute("output").isKnown()
        ? named
        : with(named, "output", named.attribute("input"));
  }

  private static Value decode(Wire.Encoded encoded) {
    return Wiring.decode(encoded, SCHEMA.type());
  }
}
