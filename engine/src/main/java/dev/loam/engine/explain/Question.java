package dev.loam.engine.explain;

import dev.loam.model.plan.ResourceChange;
import dev.loam.values.ValuePath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why an object changes or, given a path, why that part of it does. */
record Question(ResourceChange change, @Nullable ValuePath path) {
  // A plan has one change for each address, and hashing its values would be slow.
  List<Object> key() {
    return path == null ? List.of(change.address()) : List.of(change.address(), path);
  }
}
