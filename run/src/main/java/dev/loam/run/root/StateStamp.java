package dev.loam.run.root;

import dev.loam.model.state.Snapshot;
import dev.loam.storage.format.SavedPlan;
import org.jspecify.annotations.Nullable;

/** Tells one version of a state from the others. */
public record StateStamp(String lineage, long serial) {
  public static StateStamp of(@Nullable Snapshot snapshot) {
    return snapshot == null
        ? new StateStamp("", 0)
        : new StateStamp(snapshot.lineage(), snapshot.serial());
  }

  public static StateStamp of(SavedPlan saved) {
    return new StateStamp(saved.lineage(), saved.serial());
  }
}
