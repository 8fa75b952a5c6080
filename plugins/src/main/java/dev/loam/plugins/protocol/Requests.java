package dev.loam.plugins.protocol;

import static dev.loam.plugins.protocol.Messages.bytes;
import static dev.loam.plugins.protocol.Messages.encode;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.MessageLite;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.model.Bytes;
import dev.loam.model.Product;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.FunctionSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.plugins.wire.Wire;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the message for each call to a provider with this schema. */
record Requests(ProviderSchema provider, boolean deferral) {
  private Wire.ClientCapabilities capabilities() {
    return Wire.ClientCapabilities.newBuilder().setWriteOnly(true).setDeferral(deferral).build();
  }

  MessageLite validateConfiguration(Value config) {
    return Wire.ValidateProviderRequest.newBuilder()
        .setConfig(encode(config, provider.configuration().type()))
        .build();
  }

  MessageLite configure(Value config) {
    return configured(Product.COMPATIBLE_VERSION, config, provider.configuration()).build();
  }

  MessageLite validate(ResourceMode mode, String type, ResourceSchema schema, Value config) {
    var request = configured(type, config, schema.object());
    return (mode == ResourceMode.MANAGED ? request : request.clearCapabilities()).build();
  }

  MessageLite upgrade(String type, long version, Bytes json, @Nullable NameMap<String> flat) {
    return Wire.UpgradeRequest.newBuilder()
        .setType(type)
        .setVersion(version)
        .setStored(Messages.stored(json, flat))
        .build();
  }

  MessageLite read(String type, ResourceSchema schema, RemoteObject current, Value meta) {
    var request =
        Wire.ReadRequest.newBuilder()
            .setType(type)
            .setCurrent(encode(current.value(), schema.object().type()))
            .setPrivateData(bytes(current.privateData()))
            .setCapabilities(capabilities());
    sendMeta(meta, request::setMeta);
    sendIdentity(current.identity(), schema, request::setIdentity);
    return request.build();
  }

  MessageLite plan(
      String type,
      ResourceSchema schema,
      RemoteObject prior,
      Value proposed,
      Value config,
      Value meta) {
    Type objectType = schema.object().type();
    var request =
        Wire.PlanRequest.newBuilder()
            .setType(type)
            .setPrior(encode(prior.value(), objectType))
            .setProposed(encode(proposed, objectType))
            .setConfig(encode(config, objectType))
            .setPrivateData(bytes(prior.privateData()))
            .setCapabilities(capabilities());
    sendMeta(meta, request::setMeta);
    sendIdentity(prior.identity(), schema, request::setIdentity);
    return request.build();
  }

  MessageLite apply(
      String type,
      ResourceSchema schema,
      Value prior,
      RemoteObject planned,
      Value config,
      Value meta) {
    Type objectType = schema.object().type();
    var request =
        Wire.ApplyRequest.newBuilder()
            .setType(type)
            .setPrior(encode(prior, objectType))
            .setPlanned(encode(planned.value(), objectType))
            .setConfig(encode(config, objectType))
            .setPrivateData(bytes(planned.privateData()));
    sendMeta(meta, request::setMeta);
    sendIdentity(planned.identity(), schema, request::setIdentity);
    return request.build();
  }

  MessageLite importObject(
      String type, ResourceSchema schema, @Nullable String id, Value identity) {
    var request =
        Wire.ImportRequest.newBuilder()
            .setType(type)
            .setId(requireNonNullElse(id, ""))
            .setCapabilities(capabilities());
    sendIdentity(identity, schema, request::setIdentity);
    return request.build();
  }

  MessageLite generate(String type, ResourceSchema schema, Value object) {
    return Wire.GenerateRequest.newBuilder()
        .setType(type)
        .setObject(encode(object, schema.object().type()))
        .build();
  }

  MessageLite move(String type, String sourceType, StoredObject source) {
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
    return request.build();
  }

  MessageLite readData(String type, ResourceSchema schema, Value config, Value meta) {
    var request =
        Wire.ReadDataRequest.newBuilder()
            .setType(type)
            .setConfig(encode(config, schema.object().type()))
            .setCapabilities(capabilities());
    sendMeta(meta, request::setMeta);
    return request.build();
  }

  /** Opens an ephemeral resource, or plans or invokes an action. */
  MessageLite open(String type, ObjectSchema schema, Value config) {
    return configured(type, config, schema).build();
  }

  MessageLite validateList(
      String type, ObjectSchema schema, Value config, Value includeObject, Value limit) {
    return Wire.ValidateListRequest.newBuilder()
        .setType(type)
        .setConfig(encode(config, schema.type()))
        .setIncludeObject(encode(includeObject, Type.BOOL))
        .setLimit(encode(limit, Type.NUMBER))
        .build();
  }

  MessageLite list(
      String type, ObjectSchema schema, Value config, boolean includeObject, long limit) {
    return Wire.ListRequest.newBuilder()
        .setType(type)
        .setConfig(encode(config, schema.type()))
        .setIncludeObject(includeObject)
        .setLimit(limit)
        .build();
  }

  /** Renews or closes an ephemeral resource. */
  MessageLite lease(String type, Bytes privateData) {
    return Wire.LeaseRequest.newBuilder().setType(type).setPrivateData(bytes(privateData)).build();
  }

  MessageLite call(String function, FunctionSchema schema, List<Value> arguments) {
    var request = Wire.CallRequest.newBuilder().setName(function);
    for (int i = 0; i < arguments.size(); i++) {
      FunctionSchema.Argument parameter =
          i < schema.parameters().size() ? schema.parameters().get(i) : schema.variadic();
      if (parameter == null) {
        throw new FunctionException(i, "there are too many arguments");
      }
      request.addArguments(encode(arguments.get(i), parameter.type()));
    }
    return request.build();
  }

  private void sendMeta(Value meta, Consumer<Wire.Encoded> field) {
    if (provider.meta() instanceof ObjectSchema schema) {
      field.accept(encode(meta, schema.type()));
    }
  }

  private static void sendIdentity(
      Value identity, ResourceSchema schema, Consumer<Wire.Identity> field) {
    if (!identity.isNull() && schema.identity() != null) {
      field.accept(
          Wire.Identity.newBuilder().setData(encode(identity, schema.identity().type())).build());
    }
  }

  private Wire.ValidateRequest.Builder configured(
      String subject, Value config, ObjectSchema schema) {
    return Wire.ValidateRequest.newBuilder()
        .setSubject(subject)
        .setConfig(encode(config, schema.type()))
        .setCapabilities(capabilities());
  }
}
