package dev.loam.plugins.protocol;

import com.google.protobuf.MessageLite;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the engine's calls to a process, as far as its schema says that it can answer them. */
public final class WireProvider implements Provider {
  private final Endpoint endpoint;
  private volatile Responses responses;

  public WireProvider(Endpoint endpoint, Secrets secrets) {
    this.responses = new Responses(secrets, false);
    this.endpoint = endpoint;
  }

  @Override
  public void allowDeferral() {
    responses = new Responses(responses.secrets(), true);
  }

  @Override
  public List<Diagnostic> validateConfiguration(Value config) {
    return send(
        ProtocolCall.VALIDATE_PROVIDER,
        "",
        requests().validateConfiguration(config),
        responses::validated);
  }

  @Override
  public List<Diagnostic> configure(Value config) {
    return send(ProtocolCall.CONFIGURE, "", requests().configure(config), responses::problems);
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    ProtocolCall method =
        switch (mode) {
          case MANAGED -> ProtocolCall.VALIDATE_RESOURCE;
          case DATA -> ProtocolCall.VALIDATE_DATA;
          case EPHEMERAL -> ProtocolCall.VALIDATE_EPHEMERAL;
          case ACTION -> ProtocolCall.VALIDATE_ACTION;
          case LIST -> throw new IllegalArgumentException("a list has a call of its own");
        };
    return send(
        method,
        type,
        requests().validate(mode, type, schema(mode, type), config),
        responses::problems);
  }

  @Override
  public Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flatAttributes) {
    return send(
        ProtocolCall.UPGRADE,
        type,
        requests().upgrade(type, version, attributes, flatAttributes),
        responses.value(schema(ResourceMode.MANAGED, type).object().type()));
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    return send(
        ProtocolCall.UPGRADE_IDENTITY,
        type,
        requests().upgrade(type, version, identity, null),
        responses.identity(schema));
  }

  @Override
  public Reply<RemoteObject> read(String type, RemoteObject current, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    return send(
        ProtocolCall.READ,
        type,
        requests().read(type, schema, current, meta),
        responses.read(schema));
  }

  @Override
  public Reply<Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    if (proposed.isNull() && !endpoint.schema().plansDeletions()) {
      return Reply.of(
          new Planned(
              new RemoteObject(
                  Value.nullOf(schema.object().type()), prior.privateData(), Value.NULL),
              List.of(),
              false));
    }
    return send(
        ProtocolCall.PLAN,
        type,
        requests().plan(type, schema, prior, proposed, config, meta),
        responses.planned(schema));
  }

  @Override
  public Reply<Applied> apply(
      String type, Value prior, RemoteObject planned, Value config, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    return send(
        ProtocolCall.APPLY,
        type,
        requests().apply(type, schema, prior, planned, config, meta),
        responses.applied(schema));
  }

  @Override
  public Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity) {
    return send(
        ProtocolCall.IMPORT,
        type,
        requests().importObject(type, schema(ResourceMode.MANAGED, type), id, identity),
        responses.imported(found -> schema(ResourceMode.MANAGED, found)));
  }

  @Override
  public @Nullable Reply<Value> generateConfig(String type, Value object) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    return endpoint.schema().generatesConfig()
        ? send(
            ProtocolCall.GENERATE,
            type,
            requests().generate(type, schema, object),
            responses.value(schema.object().type()))
        : null;
  }

  @Override
  public Reply<RemoteObject> move(String type, String sourceType, StoredObject source) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    if (!endpoint.schema().movesObjects()) {
      return new Reply<>(
          RemoteObject.absent(schema.object().type()),
          List.of(
              Diagnostic.error(
                  "Cannot move an object to another type",
                  "The provider %s cannot turn other objects, such as this %s, into a %s. Remove the object from the state and import it instead."
                      .formatted(endpoint.name(), sourceType, type))));
    }
    return send(
        ProtocolCall.MOVE,
        type,
        requests().move(type, sourceType, source),
        responses.moved(schema));
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    ResourceSchema schema = schema(ResourceMode.DATA, type);
    return send(
        ProtocolCall.READ_DATA,
        type,
        requests().readData(type, schema, config, meta),
        responses.value(schema.object().type()));
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    ObjectSchema schema = schema(ResourceMode.EPHEMERAL, type).object();
    return send(
        ProtocolCall.OPEN, type, requests().open(type, schema, config), responses.opened(schema));
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    return send(ProtocolCall.RENEW, type, requests().lease(type, privateData), responses.renewed());
  }

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    return send(ProtocolCall.CLOSE, type, requests().lease(type, privateData), responses::problems);
  }

  @Override
  public List<Diagnostic> planAction(String type, Value config) {
    return send(
        ProtocolCall.PLAN_ACTION,
        type,
        requests().open(type, schema(ResourceMode.ACTION, type).object(), config),
        responses::plannedAction);
  }

  @Override
  public List<Diagnostic> invoke(String type, Value config, Consumer<String> progress) {
    AtomicReference<List<Diagnostic>> outcome = new AtomicReference<>();
    stream(
        ProtocolCall.INVOKE_ACTION,
        type,
        requests().open(type, schema(ResourceMode.ACTION, type).object(), config),
        responses.actionEvent(progress),
        ended -> {
          ended.ifPresent(outcome::set);
          return ended.isEmpty();
        });
    if (outcome.get() instanceof List<Diagnostic> found) {
      return found;
    }
    throw invalid(
        ProtocolCall.INVOKE_ACTION,
        type,
        "it ended without saying whether the action was completed");
  }

  @Override
  public List<Diagnostic> validateList(
      String type, Value config, Value includeObject, Value limit) {
    return send(
        ProtocolCall.VALIDATE_LIST,
        type,
        requests()
            .validateList(
                type, schema(ResourceMode.LIST, type).object(), config, includeObject, limit),
        responses::problems);
  }

  @Override
  public void list(
      String type,
      Value config,
      boolean includeObject,
      long limit,
      Predicate<Reply<Listed>> reader) {
    stream(
        ProtocolCall.LIST,
        type,
        requests()
            .list(type, schema(ResourceMode.LIST, type).object(), config, includeObject, limit),
        responses.listed(schema(ResourceMode.MANAGED, type)),
        reader);
  }

  @Override
  public void close() {
    endpoint.close();
  }

  @Override
  public Value call(String function, List<Value> arguments) {
    FunctionSchema schema = endpoint.schema().functions().get(function);
    if (schema == null) {
      throw new FunctionException("the provider " + endpoint.name() + " has no such function");
    }
    return send(
        ProtocolCall.CALL_FUNCTION,
        function,
        requests().call(function, schema, arguments),
        responses.result(schema.returnType(), arguments.size()));
  }

  @Override
  public void stop() {
    endpoint.stop();
  }

  private ResourceSchema schema(ResourceMode mode, String type) {
    ResourceSchema schema = endpoint.schema().resource(mode, type);
    if (schema == null) {
      throw new DiagnosticException(
          "Unknown resource type",
          "The provider %s has no %s resource type \"%s\"."
              .formatted(endpoint.name(), mode.word(), type));
    }
    return schema;
  }

  private Requests requests() {
    return new Requests(endpoint.schema(), responses.deferral());
  }

  private <T> T send(
      ProtocolCall method, String subject, MessageLite request, Responses.Reader<T> reader) {
    return read(method, subject, endpoint.call(method, subject, request.toByteArray()), reader);
  }

  private <T> void stream(
      ProtocolCall method,
      String subject,
      MessageLite request,
      Responses.Reader<T> reader,
      Predicate<T> taker) {
    endpoint.stream(
        method,
        subject,
        request.toByteArray(),
        reply -> taker.test(read(method, subject, reply, reader)));
  }

  private <T> T read(
      ProtocolCall method, String subject, byte[] reply, Responses.Reader<T> reader) {
    try {
      return reader.read(reply);
    } catch (IOException | ValueException e) {
      throw invalid(
          method, subject, e instanceof ValueException misfit ? misfit.describe() : e.getMessage());
    }
  }

  private NoAnswerException invalid(ProtocolCall method, String subject, @Nullable String problem) {
    return new NoAnswerException(
        Diagnostic.error(
            "The provider " + endpoint.name() + " gave an invalid answer",
            "Its answer to %s cannot be used: %s. This is a fault in the provider."
                .formatted((method.title() + " " + subject).strip(), problem)));
  }
}
