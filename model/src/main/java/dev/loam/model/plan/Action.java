package dev.loam.model.plan;

/** What is to happen to an object or an output. */
public enum Action {
  NO_OP,
  CREATE,
  READ,
  UPDATE,
  DELETE_THEN_CREATE,
  CREATE_THEN_DELETE,
  DELETE,
  FORGET;

  public boolean isReplace() {
    return this == DELETE_THEN_CREATE || this == CREATE_THEN_DELETE;
  }

  public boolean creates() {
    return this == CREATE || isReplace();
  }

  public boolean deletes() {
    return this == DELETE || isReplace();
  }
}
