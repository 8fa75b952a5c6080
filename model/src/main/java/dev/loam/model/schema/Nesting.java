package dev.loam.model.schema;

/** How nested blocks or attributes are gathered. A group is a single block that is never null. */
public enum Nesting {
  SINGLE,
  GROUP,
  LIST,
  SET,
  MAP;

  public boolean isSingular() {
    return this == SINGLE || this == GROUP;
  }
}
