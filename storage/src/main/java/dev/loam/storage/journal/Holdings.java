package dev.loam.storage.journal;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.format.ObjectJson;
import dev.loam.values.ValuePath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says whether a state holds a certain object, and not merely another at its address. */
public final class Holdings {
  private final Set<List<Object>> known = new HashSet<>();
  private final State state;

  public Holdings(State state) {
    this.state = state;
  }

  /** An object is the same if it has its id at its address, or all its attributes anywhere. */
  boolean include(ObjectAddress address, StoredObject object) {
    return known().contains(List.of(address.name().type(), object.attributes()))
        || include(address, ObjectJson.idOf(object));
  }

  public boolean include(ObjectAddress address, @Nullable String id) {
    return id != null && known().contains(List.of(address.instance(), id));
  }

  private Set<List<Object>> known() {
    if (known.isEmpty()) {
      state
          .objects()
          .forEach((address, object) -> {
            if (address.name().isManaged()) {
              known.add(List.of(address.name().type(), object.attributes()));
              if (ObjectJson.idOf(object) instanceof String id) {
                known.add(List.of(address.instance(), id));
              }
            }
          });
    }
    return known;
  }

  /** Null if it has none, or a sensitive one. */
  public static @Nullable String shownId(StoredObject object) {
    return object.sensitivePaths().stream().anyMatch(ValuePath.ROOT.attribute("id")::startsWith)
        ? null
        : ObjectJson.idOf(object);
  }
}
