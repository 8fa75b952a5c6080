package dev.loam.testprovider;

import static dev.loam.testprovider.Wiring.decode;
import static dev.loam.testprovider.Wiring.encode;
import static dev.loam.testprovider.Wiring.text;
import static dev.loam.testprovider.Wiring.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.MessageLite;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.protocol.ProtocolCall;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NumberValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Answers each call. It refuses those that come out of order, as real providers may. */
final class FakeProvider {
  private static final Set<ProtocolCall> AFTER_CONFIGURING =
      EnumSet.of(
          ProtocolCall.READ,
          ProtocolCall.PLAN,
          ProtocolCall.APPLY,
          ProtocolCall.IMPORT,
          ProtocolCall.READ_DATA,
          ProtocolCall.OPEN,
          ProtocolCall.PLAN_ACTION,
          ProtocolCall.INVOKE_ACTION,
          ProtocolCall.LIST);

  private final FakeSchemas schemas;
  private final Cloud cloud;
  private final FakeResources resources;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicBoolean configured = new AtomicBoolean();
  private final boolean capable;
  private final boolean logging;
  private volatile boolean schemaSent;

  FakeProvider(int protocol, Map<String, String> environment) {
    schemas = new FakeSchemas(protocol);
    cloud =
        new Cloud(
            Path.of(environment.getOrDefault("FAKE_DIRECTORY", "cloud")),
            Path.of(environment.getOrDefault("FAKE_LOG", "calls.log")));
    resources = new FakeResources(schemas, cloud, stopped);
    capable = !environment.containsKey("FAKE_NO_CAPABILITIES");
    logging = !"off".equals(environment.get("TF_LOG_PROVIDER"));
  }

  void answer(ProtocolCall method, byte[] request, Consumer<MessageLite.Builder> replies)
      throws IOException {
    schemaSent |= method == ProtocolCall.SCHEMA;
    if (!capable && !schemaSent) {
      throw new IllegalStateException("the schema call must come first");
    }
    if (AFTER_CONFIGURING.contains(method) && !configured.get()) {
      throw new IllegalStateException("not configured");
    }
    FakeStreams streams = new FakeStreams(schemas, cloud, stopped);
    switch (method) {
      case INVOKE_ACTION -> streams.invoke(Wire.ValidateRequest.parseFrom(request), replies);
      case LIST -> streams.list(Wire.ListRequest.parseFrom(request), replies);
      default -> replies.accept(answer(method, request));
    }
  }

  private MessageLite.Builder answer(ProtocolCall method, byte[] request) throws IOException {
    return switch (method) {
      case INVOKE_ACTION, LIST -> throw new IllegalArgumentException(method + " has many answers");
      case VALIDATE_ACTION -> validate(Wire.ValidateRequest.parseFrom(request), FakeSchemas.SIGNAL);
      case VALIDATE_LIST ->
          validate(
              Wire.ValidateRequest.newBuilder()
                  .setSubject("list")
                  .setConfig(Wire.ValidateListRequest.parseFrom(request).getConfig())
                  .build(),
              FakeSchemas.SEARCH);
      case PLAN_ACTION -> planAction(Wire.ValidateRequest.parseFrom(request));
      case SCHEMA -> {
        cloud.record("schema");
        yield schemas.response(
            Wire.ServerCapabilities.newBuilder()
                .setPlanDestroy(capable)
                .setSchemaCallOptional(capable)
                .setMove(capable)
                .setGenerateConfig(capable)
                .build());
      }
      case IDENTITY_SCHEMAS -> schemas.identities();
      case VALIDATE_PROVIDER -> acknowledge("validate-provider");
      case VALIDATE_RESOURCE -> resources.validate(Wire.ValidateRequest.parseFrom(request));
      case VALIDATE_DATA -> validate(Wire.ValidateRequest.parseFrom(request), FakeSchemas.LOOKUP);
      case VALIDATE_EPHEMERAL ->
          validate(Wire.ValidateRequest.parseFrom(request), FakeSchemas.LEASE);
      case CONFIGURE -> configure(Wire.ValidateRequest.parseFrom(request));
      case UPGRADE -> resources.upgrade(Wire.UpgradeRequest.parseFrom(request));
      case UPGRADE_IDENTITY -> resources.upgradeIdentity(Wire.UpgradeRequest.parseFrom(request));
      case READ -> resources.read(Wire.ReadRequest.parseFrom(request));
      case PLAN -> resources.plan(Wire.PlanRequest.parseFrom(request));
      case APPLY -> resources.apply(Wire.ApplyRequest.parseFrom(request));
      case IMPORT -> resources.importObject(Wire.ImportRequest.parseFrom(request));
      case GENERATE ->
          Wire.ValueResponse.newBuilder()
              .setValue(Wire.GenerateRequest.parseFrom(request).getObject());
      case MOVE -> resources.move(Wire.MoveRequest.parseFrom(request));
      case READ_DATA -> lookUp(Wire.ReadDataRequest.parseFrom(request));
      case OPEN -> open(Wire.ValidateRequest.parseFrom(request));
      case RENEW, CLOSE ->
          tend(
              method == ProtocolCall.RENEW ? "renew" : "close",
              Wire.LeaseRequest.parseFrom(request));
      case CALL_FUNCTION -> join(Wire.CallRequest.parseFrom(request));
      case STOP -> {
        var response = acknowledge("stop");
        stopped.countDown();
        yield response;
      }
    };
  }

  private Wire.ProblemsResponse.Builder acknowledge(String... words) throws IOException {
    cloud.record(words);
    return Wire.ProblemsResponse.newBuilder();
  }

  private Wire.ProblemsResponse.Builder validate(Wire.ValidateRequest request, ObjectSchema schema)
      throws IOException {
    var response = acknowledge("validate", request.getSubject());
    Script script = new Script(decode(request.getConfig(), schema.type()), "validate", "", stopped);
    script.begin();
    return response.addAllProblems(script.problems());
  }

  private Wire.PlanActionResponse.Builder planAction(Wire.ValidateRequest request)
      throws IOException {
    Value config = decode(request.getConfig(), FakeSchemas.SIGNAL.type());
    cloud.record("plan", request.getSubject(), text(config, "name"));
    Script script = new Script(config, "plan", "invoke", stopped);
    var response = Wire.PlanActionResponse.newBuilder();
    script.begin();
    script.defer(request.getCapabilities(), response::setDeferred);
    return response.addAllProblems(script.problems());
  }

  private Wire.ProblemsResponse.Builder configure(Wire.ValidateRequest request) throws IOException {
    if (configured.getAndSet(true)) {
      throw new IllegalStateException("configured twice");
    }
    Value config = decode(request.getConfig(), FakeSchemas.PROVIDER.type());
    String token = text(config, "token");
    if (!text(config, "directory").isEmpty()) {
      cloud.use(Path.of(text(config, "directory")));
    }
    if (logging) {
      Value line =
          Value.object(
              Map.of(
                  "@level",
                  Value.of("info"),
                  "@message",
                  Value.of("configuring"),
                  "token",
                  Value.of(token)));
      System.err.println(new String(ValueJson.encode(line, line.type()), UTF_8));
    }
    var response = acknowledge("configure", "token=" + token);
    return config.attribute("refuse").equals(Value.TRUE)
        ? response.addProblems(
            Wiring.error("Scripted refusal", "The token " + token + " is not valid."))
        : response;
  }

  private Wire.ValueResponse.Builder lookUp(Wire.ReadDataRequest request) throws IOException {
    Value config = decode(request.getConfig(), FakeSchemas.LOOKUP.type());
    cloud.record("read", request.getType(), text(config, "id"));
    Script script = new Script(config, "read", "read", stopped);
    var response = Wire.ValueResponse.newBuilder();
    if (!script.defer(request.getCapabilities(), response::setDeferred) && script.begin()) {
      Value found = cloud.read(text(config, "id"), config.type());
      if (found.isNull()) {
        script.refuse(Wiring.error("No such object", text(config, "id") + " does not exist."));
      } else {
        response.setValue(
            encode(
                script.end(
                    with(
                        with(config, "name", found.attribute("name")),
                        "value",
                        found.attribute("value")))));
      }
    }
    return response.addAllProblems(script.problems());
  }

  /**
   * The lease's private data is its configuration, so that renewing and closing can be scripted
   * too.
   */
  private Wire.OpenResponse.Builder open(Wire.ValidateRequest request) throws IOException {
    Value config = decode(request.getConfig(), FakeSchemas.LEASE.type());
    Wire.RenewResponse lease =
        tend(
                "open",
                Wire.LeaseRequest.newBuilder()
                    .setType(request.getSubject())
                    .setPrivateData(request.getConfig().toByteString())
                    .build())
            .build();
    var response =
        Wire.OpenResponse.newBuilder()
            .addAllProblems(lease.getProblemsList())
            .setPrivateData(lease.getPrivateData())
            .setValue(encode(with(config, "token", Value.of("token-for-" + text(config, "name")))));
    Script script = new Script(config, "open", "open", stopped);
    script.defer(request.getCapabilities(), response::setDeferred);
    response.addAllProblems(script.problems());
    return lease.hasRenewAt() ? response.setRenewAt(lease.getRenewAt()) : response;
  }

  private Wire.RenewResponse.Builder tend(String step, Wire.LeaseRequest request)
      throws IOException {
    Value config =
        decode(Wire.Encoded.parseFrom(request.getPrivateData()), FakeSchemas.LEASE.type());
    cloud.record(step, request.getType(), text(config, "name"));
    Script script = new Script(config, step, "open", stopped);
    var response = Wire.RenewResponse.newBuilder().setPrivateData(request.getPrivateData());
    if (script.begin() && config.attribute("renew_after_ms") instanceof NumberValue time) {
      Instant deadline = Instant.now().plusMillis(time.toLong().orElseThrow());
      response.setRenewAt(
          Wire.Time.newBuilder()
              .setSeconds(deadline.getEpochSecond())
              .setNanos(deadline.getNano()));
    }
    return response.addAllProblems(script.problems());
  }

  private Wire.CallResponse.Builder join(Wire.CallRequest request) throws IOException {
    cloud.record("call", request.getName());
    List<String> texts =
        request.getArgumentsList().stream()
            .map(argument -> decode(argument, Type.STRING).asString())
            .toList();
    var response = Wire.CallResponse.newBuilder();
    return texts.contains("")
        ? response.setRefusal(
            Wire.Refusal.newBuilder()
                .setText("it must not be empty")
                .setArgument(texts.indexOf("")))
        : response.setValue(
            encode(Value.of(String.join(texts.getFirst(), texts.subList(1, texts.size())))));
  }
}
