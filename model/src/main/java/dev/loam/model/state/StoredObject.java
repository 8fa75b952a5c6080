package dev.loam.model.state;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object as state holds it: undecoded, since its schema may have changed since it was stored.
 *
 * @param attributes compact JSON; empty where {@code flatAttributes} stands in for it
 * @param flatAttributes the form that Terraform 0.11 wrote
 * @param identity compact JSON; empty if there is none
 * @param dependencies every resource upstream of it, sorted
 */
public record StoredObject(
    ProviderAddress provider,
    long schemaVersion,
    Bytes attributes,
    @Nullable NameMap<String> flatAttributes,
    List<ValuePath> sensitivePaths,
    long identityVersion,
    Bytes identity,
    Bytes privateData,
    List<ConfigResource> dependencies,
    boolean tainted,
    boolean createBeforeDestroy) {

  /**
   * The attributes with their sensitive parts marked. They must have been stored under this version
   * of the schema.
   */
  public Value decode(ObjectAddress address, ResourceSchema schema) {
    String problem;
    if (flatAttributes != null
        || (address.name().isManaged() && schemaVersion != schema.version())) {
      problem =
          "It was stored under schema version %d, and the provider is at version %d."
              .formatted(schemaVersion, schema.version());
    } else {
      try {
        return schema
            .object()
            .markSensitive(
                StoredAttributes.decode(attributes, schema.object().type()), sensitivePaths);
      } catch (ValueException e) {
        problem = "Its stored attributes do not fit the provider's schema: " + e.getMessage() + ".";
      }
    }
    throw new DiagnosticException(
        "Cannot read " + address + " from the state",
        problem + " Run \"loam apply -refresh-only\" to have the provider upgrade it.");
  }

  public StoredObject withProvider(ProviderAddress changed) {
    return new StoredObject(
        changed,
        schemaVersion,
        attributes,
        flatAttributes,
        sensitivePaths,
        identityVersion,
        identity,
        privateData,
        dependencies,
        tainted,
        createBeforeDestroy);
  }

  public StoredObject withTainted(boolean changed) {
    return new StoredObject(
        provider,
        schemaVersion,
        attributes,
        flatAttributes,
        sensitivePaths,
        identityVersion,
        identity,
        privateData,
        dependencies,
        changed,
        createBeforeDestroy);
  }

  public StoredObject withOrdering(List<ConfigResource> upstream, boolean createsFirst) {
    return new StoredObject(
        provider,
        schemaVersion,
        attributes,
        flatAttributes,
        sensitivePaths,
        identityVersion,
        identity,
        privateData,
        upstream,
        tainted,
        createsFirst);
  }

  public StoredObject withSensitivePaths(List<ValuePath> paths) {
    return new StoredObject(
        provider,
        schemaVersion,
        attributes,
        flatAttributes,
        paths,
        identityVersion,
        identity,
        privateData,
        dependencies,
        tainted,
        createBeforeDestroy);
  }
}
