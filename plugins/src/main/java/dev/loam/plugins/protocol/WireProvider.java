package dev.loam.plugins.protocol;

import static dev.loam.plugins.protocol.Messages.bytes;
import static dev.loam.plugins.protocol.Messages.diagnostics;
import static dev.loam.plugins.protocol.Messages.encode;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.MessageLite;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.Product;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the engine's calls as messages of protocol 5 or 6. */
public final class WireProvider implements Provider {
  private static final Wire.ClientCapabilities CAPABILITIES =
      Wire.ClientCapabilities.newBuilder().setWriteOnly(true).build();

  private final Endpoint endpoint;

  public WireProvider(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public List<Diagnostic> validateConfiguration(Value config) {
    var request =
        Wire.ValidateProviderRequest.newBuilder()
            .setConfig(encode(config, endpoint.schema().configuration().type()));
    return send(
        Method.VALIDATE_PROVIDER,
        "",
        request,
        reply -> diagnostics(Wire.ValueResponse.parseFrom(reply).getProblemsList()));
  }

  @Override
  public List<Diagnostic> configure(Value config) {
    return send(
        Method.CONFIGURE,
        "",
        configured(Product.COMPATIBLE_VERSION, config, endpoint.schema().configuration()),
        Responses::problems);
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    Method method =
        switch (mode) {
          case MANAGED -> Method.VALIDATE_RESOURCE;
          case DATA -> Method.VALIDATE_DATA;
          case EPHEMERAL -> Method.VALIDATE_EPHEMERAL;
        };
    var request = configured(type, config, schema(mode, type).object());
    return send(
        method,
        type,
        mode == ResourceMode.MANAGED ? request : request.clearCapabilities(),
        Responses::problems);
  }

  @Override
  public Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flatAttributes) {
    var request =
        Wire.UpgradeRequest.newBuilder()
            .setType(type)
            .setVersion(version)
            .setStored(Messages.stored(attributes, flatAttributes));
    return send(
        Method.UPGRADE,
        type,
        request,
        Responses.value(schema(ResourceMode.MANAGED, type).object().type()));
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    var request =
        Wire.UpgradeRequest.newBuilder()
            .setType(type)
            .setVersion(version)
            .setStored(Messages.stored(identity, null));
    return send(Method.UPGRADE_IDENTITY, type, request, Responses.identity(schema));
  }

  @Override
  public Reply<RemoteObject> read(String type, RemoteObject current, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    var request =
        Wire.ReadRequest.newBuilder()
            .setType(type)
            .setCurrent(encode(current.value(), schema.object().type()))
            .setPrivateData(bytes(current.privateData()))
            .setCapabilities(CAPABILITIES);
    sendMeta(meta, request::setMeta);
    Messages.sendIdentity(current.identity(), schema, request::setIdentity);
    return send(Method.READ, type, request, Responses.read(schema));
  }

  @Override
  public Reply<Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    Type objectType = schema.object().type();
    if (proposed.isNull() && !endpoint.schema().plansDeletions()) {
      return Reply.of(
          new Planned(
              new RemoteObject(Value.nullOf(objectType), prior.privateData(), Value.NULL),
              List.of(),
              false));
    }
    var request =
        Wire.PlanRequest.newBuilder()
            .setType(type)
            .setPrior(encode(prior.value(), objectType))
            .setProposed(encode(proposed, objectType))
            .setConfig(encode(config, objectType))
            .setPrivateData(bytes(prior.privateData()))
            .setCapabilities(CAPABILITIES);
    sendMeta(meta, request::setMeta);
    Messages.sendIdentity(prior.identity(), schema, request::setIdentity);
    return send(Method.PLAN, type, request, Responses.planned(schema));
  }

  @Override
  public Reply<Applied> apply(
      String type, Value prior, RemoteObject planned, Value config, Value meta) {
    ResourceSchema schema = schema(ResourceMode.MANAGED, type);
    Type objectType = schema.object().type();
    var request =
        Wire.ApplyRequest.newBuilder()
            .setType(type)
            .setPrior(encode(prior, objectType))
            .setPlanned(encode(planned.value(), objectType))
            .setConfig(encode(config, objectType))
            .setPrivateData(bytes(planned.privateData()));
    sendMeta(meta, request::setMeta);
    Messages.sendIdentity(planned.identity(), schema, request::setIdentity);
    return send(Method.APPLY, type, request, Responses.applied(schema));
  }

  @Override
  public Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity) {
    var request =
        Wire.ImportRequest.newBuilder()
            .setType(type)
            .setId(requireNonNullElse(id, ""))
            .setCapabilities(CAPABILITIES);
    Messages.sendIdentity(identity, schema(ResourceMode.MANAGED, type), request::setIdentity);
    return send(
        Method.IMPORT,
        type,
        request,
        Responses.imported(found -> schema(ResourceMode.MANAGED, found)));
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
    var request =
        Wire.MoveRequest.newBuilder()
            .setSourceProvider(source.provider().source().toString())
            .setSourceType(sourceType)
            .setSourceVersion(source.schemaVersion())
            .setSource(Messages.stored(source.attributes(), source.flatAttributes()))
            .setType(type)
            .setPrivateData(bytes(source.privateData()));
    if (!source.identity().isEmpty()) {
      request
          .setIdentity(Messages.stored(source.identity(), null))
          .setIdentityVersion(source.identityVersion());
    }
    return send(Method.MOVE, type, request, Responses.moved(schema));
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    Type objectType = schema(ResourceMode.DATA, type).object().type();
    var request =
        Wire.ReadDataRequest.newBuilder()
            .setType(type)
            .setConfig(encode(config, objectType))
            .setCapabilities(CAPABILITIES);
    sendMeta(meta, request::setMeta);
    return send(Method.READ_DATA, type, request, Responses.value(objectType));
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    ObjectSchema schema = schema(ResourceMode.EPHEMERAL, type).object();
    return send(Method.OPEN, type, configured(type, config, schema), Responses.opened(schema));
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    return send(
        Method.RENEW,
        type,
        Wire.LeaseRequest.newBuilder().setType(type).setPrivateData(bytes(privateData)),
        Responses.renewed());
  }

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    return send(
        Method.CLOSE,
        type,
        Wire.LeaseRequest.newBuilder().setType(type).setPrivateData(bytes(privateData)),
        Responses::problems);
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
    var request = Wire.CallRequest.newBuilder().setName(function);
    for (int i = 0; i < arguments.size(); i++) {
      FunctionSchema.Argument parameter =
          i < schema.parameters().size() ? schema.parameters().get(i) : schema.variadic();
      if (parameter == null) {
        throw new FunctionException(i, "there are too many arguments");
      }
      request.addArguments(encode(arguments.get(i), parameter.type()));
    }
    return send(
        Method.CALL_FUNCTION,
        function,
        request,
        Responses.result(schema.returnType(), arguments.size()));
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

  private void sendMeta(Value meta, Consumer<Wire.Encoded> field) {
    ObjectSchema schema = endpoint.schema().meta();
    if (schema != null) {
      field.accept(encode(meta, schema.type()));
    }
  }

  private static Wire.ValidateRequest.Builder configured(
      String subject, Value config, ObjectSchema schema) {
    return Wire.ValidateRequest.newBuilder()
        .setSubject(subject)
        .setConfig(encode(config, schema.type()))
        .setCapabilities(CAPABILITIES);
  }

  private <T> T send(
      Method method, String subject, MessageLite.Builder request, Responses.Reader<T> reader) {
    byte[] reply = endpoint.call(method, subject, request.build().toByteArray());
    try {
      return reader.read(reply);
    } catch (IOException | ValueException e) {
      throw new NoAnswerException(
          Diagnostic.error(
              "The provider " + endpoint.name() + " gave an invalid answer",
              "Its answer to %s cannot be used: %s. This is a fault in the provider."
                  .formatted(
                      (method.title() + " " + subject).strip(),
                      e instanceof ValueException misfit ? misfit.describe() : e.getMessage())));
    }
  }
}
