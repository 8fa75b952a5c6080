package dev.loam.run.project;

import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.StateStore;
import java.nio.file.Path;

/** What differs when a root runs in a copy of its folder, as on a worker. */
public interface Whereabouts {
  Whereabouts AT_HOME = new Whereabouts() {};

  /** The folder of which this is a copy. Local states stay there. */
  default Path original(Path folder) {
    return folder;
  }

  default StateStore guard(StateStore store, StateUse access) {
    return store;
  }
}
