package dev.loam.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What tuple and object types ask of all their members. */
final class TypeLists {
  private TypeLists() {}

  static boolean haveAny(List<Type> types) {
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).hasAny()) {
        return true;
      }
    }
    return false;
  }

  /** Null when no type changes. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable List<Type> withoutOptional(List<Type> types) {
    List<Type> changed = null;
    for (int i = 0; i < types.size(); i++) {
      Type required = types.get(i).withoutOptional();
      if (required != types.get(i)) {
        if (changed == null) {
          changed = new ArrayList<>(types);
        }
        changed.set(i, required);
      }
    }
    return changed;
  }

  static boolean conform(List<Type> types, List<Type> constraints) {
    if (types.size() != constraints.size()) {
      return false;
    }
    for (int i = 0; i < types.size(); i++) {
      if (!types.get(i).conformsTo(constraints.get(i))) {
        return false;
      }
    }
    return true;
  }
}
