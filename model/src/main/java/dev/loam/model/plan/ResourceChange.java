package dev.loam.model.plan;

import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan for one object. Values carry sensitive marks, and are null where there is no object.
 *
 * @param previousAddress where the last run left it; this differs from the address after a move
 * @param replacePaths the attributes that force a replacement
 * @param recordedDependencies what the old object depended on when it was last changed
 */
public record ResourceChange(
    ObjectAddress address,
    InstanceAddress previousAddress,
    ProviderAddress provider,
    Action action,
    Reason reason,
    Value before,
    Value after,
    Value beforeIdentity,
    Value afterIdentity,
    List<ValuePath> replacePaths,
    Bytes privateData,
    @Nullable Importing importing,
    List<ConfigResource> recordedDependencies) {

  /** A change that no provider had a say in. */
  public static ResourceChange of(
      ObjectAddress address,
      InstanceAddress previous,
      ProviderAddress provider,
      Action action,
      Reason reason,
      Value before,
      Value after) {
    return new ResourceChange(
        address,
        previous,
        provider,
        action,
        reason,
        before,
        after,
        Value.NULL,
        Value.NULL,
        List.of(),
        Bytes.EMPTY,
        null,
        List.of());
  }

  /** Only what decides a deletion's place in the order. */
  public static ResourceChange bareDeletion(ObjectAddress address, StoredObject object) {
    return new ResourceChange(
        address,
        address.instance(),
        object.provider(),
        Action.DELETE,
        Reason.NONE,
        Value.NULL,
        Value.NULL,
        Value.NULL,
        Value.NULL,
        List.of(),
        Bytes.EMPTY,
        null,
        object.dependencies());
  }

  public boolean moved() {
    return !previousAddress.equals(address.instance());
  }

  /** Whether applying it does anything, to the object or only to the state. */
  public boolean isChange() {
    return action != Action.NO_OP || moved() || importing != null;
  }

  public ResourceChange withValues(Value old, Value planned) {
    return new ResourceChange(
        address,
        previousAddress,
        provider,
        action,
        reason,
        old,
        planned,
        beforeIdentity,
        afterIdentity,
        replacePaths,
        privateData,
        importing,
        recordedDependencies);
  }
}
