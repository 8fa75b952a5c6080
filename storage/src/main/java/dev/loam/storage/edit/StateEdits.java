package dev.loam.storage.edit;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The edits that leave every address as it is. */
public final class StateEdits {
  private StateEdits() {}

  /** Forgets the instances, with their deposed objects. */
  public static State without(State state, Set<InstanceAddress> instances) {
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(state.objects());
    objects.keySet().removeIf(address -> instances.contains(address.instance()));
    return state.withObjects(objects);
  }

  public static State with(State state, ObjectAddress address, StoredObject object) {
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(state.objects());
    objects.put(address, object);
    return state.withObjects(objects);
  }

  /** Each configuration keeps its module and its alias. */
  public static State withProviderReplaced(State state, ProviderSource from, ProviderSource to) {
    Map<ObjectAddress, StoredObject> objects = new HashMap<>(state.objects());
    objects.replaceAll((_, object) ->
        object.provider().source().equals(from)
            ? object.withProvider(
                new ProviderAddress(
                    object.provider().module(),
                    to,
                    object.provider().alias(),
                    object.provider().key()))
            : object);
    return state.withObjects(objects);
  }

  /** Why {@code pushed} is not a successor of {@code stored}, or null if it is one. */
  public static @Nullable String objection(@Nullable Snapshot stored, Snapshot pushed) {
    if (stored == null
        || stored.state().isEmpty()
        || stored.lineage().isEmpty()
        || pushed.lineage().isEmpty()) {
      return null;
    }
    if (!stored.lineage().equals(pushed.lineage())) {
      return "Its lineage is %s and the stored one's is %s, so they have no history in common."
          .formatted(pushed.lineage(), stored.lineage());
    }
    if (pushed.serial() < stored.serial()) {
      return "Its serial is %d, and the stored state is newer, at %d."
          .formatted(pushed.serial(), stored.serial());
    }
    return pushed.serial() == stored.serial() && !pushed.state().equals(stored.state())
        ? "It differs from the stored state, yet has the same serial, %d."
            .formatted(stored.serial())
        : null;
  }
}
