package dev.loam.plugins.builtin;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.InProcessProvider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.state.RemoteStates;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.codec.ValueJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the built-in provider, inside loam's own process. It has one resource type and one
 * data source.
 */
public final class BuiltinProvider implements InProcessProvider {
  private final RemoteStates remoteStates;

  public BuiltinProvider(RemoteStates remoteStates) {
    this.remoteStates = remoteStates;
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    return mode == ResourceMode.DATA ? RemoteState.validate(config, remoteStates) : List.of();
  }

  @Override
  public Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flatAttributes) {
    return decode(attributes, TerraformData.SCHEMA.object().type());
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    return decode(identity, TerraformData.IDENTITY.type());
  }

  @Override
  public Reply<Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    return Reply.of(TerraformData.plan(prior.value(), proposed));
  }

  @Override
  public Reply<Applied> apply(
      String type, Value prior, RemoteObject planned, Value config, Value meta) {
    return Reply.of(new Applied(TerraformData.apply(planned.value()), false));
  }

  @Override
  public Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity) {
    return Reply.of(
        List.of(
            new Imported(
                type,
                TerraformData.imported(id == null ? identity.attribute("id") : Value.of(id)))));
  }

  @Override
  public Reply<RemoteObject> move(String type, String sourceType, StoredObject source) {
    ProviderSource from = source.provider().source();
    String problem =
        "Only a null_resource of the hashicorp/null provider can become a terraform_data, and this is a %s of %s."
            .formatted(sourceType, from.display());
    if (sourceType.equals("null_resource")
        && from.namespace().equals("hashicorp")
        && from.type().equals("null")) {
      try {
        return Reply.of(TerraformData.fromNullResource(source.attributes()));
      } catch (ValueException e) {
        problem = "The stored null_resource is damaged: " + e.describe() + ".";
      }
    }
    return new Reply<>(
        RemoteObject.absent(TerraformData.SCHEMA.object().type()),
        List.of(Diagnostic.error("Cannot move an object to another type", problem)));
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    return readData(Addresses.instance("data." + type + ".unnamed"), config, meta);
  }

  @Override
  public Reply<Value> readData(InstanceAddress address, Value config, Value meta) {
    return RemoteState.read(config, remoteStates, address);
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    throw noEphemeralResources();
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    throw noEphemeralResources();
  }

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    throw noEphemeralResources();
  }

  @Override
  public Value call(String function, List<Value> arguments) {
    return SourceFunctions.call(function, arguments.getFirst());
  }

  private static Reply<Value> decode(Bytes json, Type type) {
    try {
      return Reply.of(ValueJson.decode(json.array(), type));
    } catch (ValueException e) {
      return new Reply<>(
          Value.nullOf(type),
          List.of(
              Diagnostic.error(
                  "Cannot read a stored terraform_data", "It is damaged: " + e.describe() + ".")));
    }
  }

  private static DiagnosticException noEphemeralResources() {
    return new DiagnosticException(
        "Unknown resource type", "The built-in provider has no ephemeral resources.");
  }
}
