package dev.loam.testprovider;

import static dev.loam.testprovider.Wiring.decode;
import static dev.loam.testprovider.Wiring.encode;
import static dev.loam.testprovider.Wiring.text;
import static dev.loam.testprovider.Wiring.with;

import com.google.protobuf.MessageLite;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NumberValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/**
 * The calls with many answers: the action {@code fake_signal}, and the list of {@code fake_thing}.
 */
record FakeStreams(FakeSchemas schemas, Cloud cloud, CountDownLatch stopped) {
  void invoke(Wire.ValidateRequest request, Consumer<MessageLite.Builder> events)
      throws IOException {
    Value config = decode(request.getConfig(), FakeSchemas.SIGNAL.type());
    cloud.record(
        "invoke",
        request.getSubject(),
        text(config, "name"),
        "password=" + text(config, "password_wo"));
    events.accept(
        Wire.ActionEvent.newBuilder()
            .setProgress(Wire.Progress.newBuilder().setMessage("sending " + text(config, "name"))));
    Script script = new Script(config, "invoke", "invoke", stopped);
    if (script.begin()) {
      script.end(config);
    }
    if (!script.says("cut_short")) {
      events.accept(
          Wire.ActionEvent.newBuilder()
              .setCompleted(Wire.ProblemsResponse.newBuilder().addAllProblems(script.problems())));
    }
  }

  /**
   * It pays no heed to the limit, which is the client's to enforce. A script runs after the
   * results.
   */
  void list(Wire.ListRequest request, Consumer<MessageLite.Builder> events) throws IOException {
    Value config = decode(request.getConfig(), FakeSchemas.SEARCH.type());
    cloud.record("list", request.getType(), "limit=" + request.getLimit());
    ObjectSchema schema = schemas.resource(request.getType());
    Consumer<Value> found =
        object -> {
          var event =
              Wire.ListEvent.newBuilder()
                  .setIdentity(Wiring.identity(object.attribute("id")))
                  .setDisplayName(text(object, "name"));
          events.accept(request.getIncludeObject() ? event.setValue(encode(object)) : event);
        };
    for (String id : cloud.ids()) {
      if (id.startsWith(text(config, "prefix"))) {
        found.accept(with(cloud.read(id, schema.type()), "password_wo", Value.nullOf(Type.STRING)));
      }
    }
    long invented =
        config.attribute("invent") instanceof NumberValue count ? count.toLong().orElseThrow() : 0;
    for (long number = 0; number < invented; number++) {
      found.accept(
          with(
              with(schema.emptyValue(), "id", Value.of("invented-" + number)),
              "name",
              Value.of("invented")));
    }
    Script script = new Script(config, "list", "list", stopped);
    script.begin();
    if (!script.problems().isEmpty()) {
      events.accept(Wire.ListEvent.newBuilder().addAllProblems(script.problems()));
    }
  }
}
