package dev.loam.storage.store;

import java.util.List;

/** A place that keeps the states of workspaces. */
public interface Backend {
  String DEFAULT_WORKSPACE = "default";

  /** The default workspace, and then the others by name. */
  List<String> workspaces();

  /** A workspace comes to exist when it is created here or when its state is first written. */
  default void createWorkspace(String name) {}

  void deleteWorkspace(String name);

  StateStore open(String workspace);
}
