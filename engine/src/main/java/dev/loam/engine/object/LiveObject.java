package dev.loam.engine.object;

import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import dev.loam.values.codec.ValueJson;
import java.util.List;

/**
 * An object decoded under its provider's current schema.
 *
 * @param remote as the provider sees it, without marks
 * @param marked the same value with its sensitive parts marked
 */
public record LiveObject(RemoteObject remote, Value marked, boolean tainted) {
  public static LiveObject of(
      ResourceSchema schema, RemoteObject remote, List<ValuePath> sensitivePaths, boolean tainted) {
    return new LiveObject(
        remote, schema.object().markSensitive(remote.value(), sensitivePaths), tainted);
  }

  public static LiveObject absent(ResourceSchema schema) {
    return of(schema, RemoteObject.absent(schema.object().type()), List.of(), false);
  }

  public boolean exists() {
    return !marked.isNull();
  }

  public StoredObject store(
      ResourceSchema schema,
      ProviderAddress provider,
      List<ConfigResource> dependencies,
      boolean createBeforeDestroy) {
    Bytes identity =
        schema.identity() == null || remote.identity().isNull()
            ? Bytes.EMPTY
            : Bytes.wrap(
                ValueJson.encode(
                    Values.unknownAsNull(remote.identity()), schema.identity().type()));
    return new StoredObject(
        provider,
        schema.version(),
        Bytes.wrap(ValueJson.encode(remote.value(), schema.object().type())),
        null,
        Parts.sensitivePaths(marked),
        schema.identityVersion(),
        identity,
        remote.privateData(),
        dependencies,
        tainted,
        createBeforeDestroy);
  }
}
