package dev.loam.testprovider;

import static dev.loam.testprovider.Wiring.decode;
import static dev.loam.testprovider.Wiring.encode;
import static dev.loam.testprovider.Wiring.text;
import static dev.loam.testprovider.Wiring.with;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.loam.model.Bytes;
import dev.loam.model.state.StoredAttributes;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.ObjectValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.codec.ValueJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;

/** The life of {@code fake_thing} and {@code fake_nested} objects. */
final class FakeResources {
  private static final Value NO_TEXT = Value.nullOf(Type.STRING);

  private final FakeSchemas schemas;
  private final Cloud cloud;
  private final CountDownLatch stopped;

  FakeResources(FakeSchemas schemas, Cloud cloud, CountDownLatch stopped) {
    this.schemas = schemas;
    this.cloud = cloud;
    this.stopped = stopped;
  }

  Wire.ProblemsResponse.Builder validate(Wire.ValidateRequest request) throws IOException {
    Value config = decode(request.getConfig(), type(request.getSubject()));
    Script script =
        start(
            "validate",
            request.getSubject(),
            config,
            ByteString.EMPTY,
            Wire.Encoded.getDefaultInstance());
    if (script.begin()
        && !config.attribute("password_wo").isNull()
        && !request.getCapabilities().getWriteOnly()) {
      script.refuse(Wiring.error("Write-only attributes were not announced", ""));
    }
    return Wire.ProblemsResponse.newBuilder().addAllProblems(script.problems());
  }

  /** At version 0, "value" was called "label". */
  Wire.ValueResponse.Builder upgrade(Wire.UpgradeRequest request) throws IOException {
    Value stored =
        request.getStored().getJson().isEmpty()
            ? Value.object(
                NameMap.copyOf(
                        request.getStored().getFlatList().stream()
                            .collect(
                                Collectors.toMap(
                                    Wire.Stored.Entry::getKey, Wire.Stored.Entry::getValue)))
                    .mapValues((_, text) -> Value.of(text)))
            : ValueJson.decodeImplied(request.getStored().getJson().toByteArray());
    cloud.record(
        "upgrade", request.getType(), text(stored, "name"), "version=" + request.getVersion());
    Map<String, Value> attributes = new HashMap<>(stored.entries());
    if (request.getVersion() == 0) {
      attributes.put("value", requireNonNullElse(attributes.remove("label"), NO_TEXT));
    }
    Value renamed = Value.object(attributes);
    return Wire.ValueResponse.newBuilder()
        .setValue(
            encode(
                ValueJson.decode(
                    ValueJson.encode(renamed, renamed.type()), type(request.getType()))));
  }

  /** At version 0, "id" was called "key". */
  Wire.UpgradeIdentityResponse.Builder upgradeIdentity(Wire.UpgradeRequest request)
      throws IOException {
    String id =
        text(
            ValueJson.decodeImplied(request.getStored().getJson().toByteArray()),
            request.getVersion() == 0 ? "key" : "id");
    cloud.record("upgrade-identity", request.getType(), id, "version=" + request.getVersion());
    return Wire.UpgradeIdentityResponse.newBuilder().setIdentity(Wiring.identity(Value.of(id)));
  }

  Wire.ReadResponse.Builder read(Wire.ReadRequest request) throws IOException {
    Value current = decode(request.getCurrent(), type(request.getType()));
    Script script =
        start("read", request.getType(), current, request.getPrivateData(), request.getMeta());
    Value found =
        script.begin()
            ? script.end(visible(cloud.read(text(current, "id"), current.type())))
            : current;
    var response =
        Wire.ReadResponse.newBuilder()
            .setValue(encode(found))
            .setPrivateData(request.getPrivateData());
    script.defer(request.getCapabilities(), response::setDeferred);
    response.addAllProblems(script.problems());
    return found.isNull() ? response : response.setIdentity(Wiring.identity(found.attribute("id")));
  }

  Wire.PlanResponse.Builder plan(Wire.PlanRequest request) throws IOException {
    Value prior = decode(request.getPrior(), type(request.getType()));
    Value planned = visible(decode(request.getProposed(), prior.type()));
    Value subject = planned.isNull() ? prior : planned;
    Script script =
        start(
            planned.isNull() ? "plan-delete" : "plan",
            request.getType(),
            subject,
            request.getPrivateData(),
            request.getMeta());
    var response =
        Wire.PlanResponse.newBuilder()
            .setLegacy(isLegacy(subject))
            .setPrivateData(request.getPrivateData());
    if (script.defer(request.getCapabilities(), response::setDeferred) || !script.begin()) {
      return response.addAllProblems(script.problems());
    }
    if (!planned.isNull() && !planned.equals(prior)) {
      planned = derive(with(planned, "revision", Value.unknown(Type.NUMBER)), false);
      if (planned.attribute("zone").isNull()) {
        planned = with(planned, "zone", Value.of("a"));
      }
      if (prior.isNull()) {
        planned = with(planned, "id", Value.unknown(Type.STRING));
      }
      for (String name : List.of("name", "zone")) {
        if (!prior.isNull() && !prior.attribute(name).equals(planned.attribute(name))) {
          response.addReplacePaths(Wiring.path(name));
        }
      }
      response.setPrivateData(ByteString.copyFromUtf8("planned"));
    }
    if (request.hasIdentity()) {
      response.setIdentity(request.getIdentity());
    }
    return response.setValue(encode(script.end(planned))).addAllProblems(script.problems());
  }

  Wire.ApplyResponse.Builder apply(Wire.ApplyRequest request) throws IOException {
    Value prior = decode(request.getPrior(), type(request.getType()));
    Value planned = decode(request.getPlanned(), prior.type());
    Value subject = planned.isNull() ? prior : planned;
    Script script =
        start(
            planned.isNull() ? "delete" : prior.isNull() ? "create" : "update",
            request.getType(),
            subject,
            request.getPrivateData(),
            request.getMeta());
    Value result =
        script.begin()
            ? script.end(change(prior, planned, decode(request.getConfig(), prior.type())))
            : prior;
    var response =
        Wire.ApplyResponse.newBuilder()
            .setValue(encode(result))
            .setLegacy(isLegacy(subject))
            .addAllProblems(script.problems());
    return result.isNull()
        ? response
        : response
            .setPrivateData(ByteString.copyFromUtf8("applied"))
            .setIdentity(Wiring.identity(result.attribute("id")));
  }

  private Value change(Value prior, Value planned, Value config) throws IOException {
    if (planned.isNull()) {
      cloud.delete(text(prior, "id"));
      return planned;
    }
    long revision =
        !prior.isNull() && prior.attribute("revision") instanceof NumberValue last
            ? last.toLong().orElseThrow()
            : 0;
    Value object =
        with(
            with(derive(planned, true), "revision", Value.of(revision + 1)),
            "password_wo",
            config.attribute("password_wo"));
    return visible(prior.isNull() ? cloud.create(object) : cloud.write(object));
  }

  Wire.ImportResponse.Builder importObject(Wire.ImportRequest request) throws IOException {
    String id =
        request.hasIdentity()
            ? text(decode(request.getIdentity().getData(), FakeSchemas.IDENTITY), "id")
            : request.getId();
    cloud.record("import", request.getType(), id);
    if (request.getCapabilities().getDeferral() && !cloud.ids().contains(id)) {
      return Wire.ImportResponse.newBuilder().setDeferred(Wire.Deferred.newBuilder().setReason(3));
    }
    Value stub = with(schemas.resource(request.getType()).emptyValue(), "id", Value.of(id));
    return Wire.ImportResponse.newBuilder()
        .addFound(
            Wire.Found.newBuilder()
                .setType(request.getType())
                .setValue(encode(stub))
                .setPrivateData(ByteString.copyFromUtf8("imported"))
                .setIdentity(Wiring.identity(Value.of(id))));
  }

  Wire.MoveResponse.Builder move(Wire.MoveRequest request) throws IOException {
    cloud.record(
        "move",
        request.getType(),
        "from=" + request.getSourceProvider() + "/" + request.getSourceType());
    if (!request.getSourceType().startsWith("fake_")) {
      return Wire.MoveResponse.newBuilder()
          .addProblems(
              Wiring.error("Cannot move", "Only the fake provider's own types can be moved."));
    }
    Value moved =
        StoredAttributes.decode(
            Bytes.wrap(request.getSource().getJson().toByteArray()), type(request.getType()));
    return Wire.MoveResponse.newBuilder()
        .setValue(encode(moved))
        .setPrivateData(request.getPrivateData())
        .setIdentity(Wiring.identity(moved.attribute("id")));
  }

  private Script start(
      String step, String type, Value object, ByteString privateData, Wire.Encoded meta)
      throws IOException {
    cloud.record(
        step,
        type,
        text(object, "name"),
        "private=" + privateData.toStringUtf8(),
        "meta=" + text(decode(meta, FakeSchemas.META.type()), "note"));
    return new Script(object, step, "create", stopped);
  }

  /** Plans or fills in the computed attribute of each nested object. */
  private static Value derive(Value object, boolean applying) {
    return Values.transform(
        object,
        (_, part) -> {
          Value derived =
              part instanceof ObjectValue nested ? nested.entries().get("derived") : null;
          if (derived == null || derived instanceof StringValue) {
            return part;
          }
          return with(
              part,
              "derived",
              applying ? Value.of("from-" + text(part, "key")) : Value.unknown(Type.STRING));
        });
  }

  private static Value visible(Value object) {
    return object.isNull() ? object : with(object, "password_wo", NO_TEXT);
  }

  private static boolean isLegacy(Value object) {
    return !object.isNull() && object.attribute("legacy").equals(Value.TRUE);
  }

  private Type type(String name) {
    return schemas.resource(name).type();
  }
}
