package dev.loam.values;

/** What must not happen to a value: being shown (sensitive) or being stored (ephemeral). */
public enum Marks {
  NONE,
  SENSITIVE,
  EPHEMERAL,
  BOTH;

  public static Marks of(boolean sensitive, boolean ephemeral) {
    return sensitive ? (ephemeral ? BOTH : SENSITIVE) : (ephemeral ? EPHEMERAL : NONE);
  }

  public Marks union(Marks other) {
    return other == NONE || other == this ? this : this == NONE ? other : BOTH;
  }

  public Marks without(Marks other) {
    return of(sensitive() && !other.sensitive(), ephemeral() && !other.ephemeral());
  }

  public boolean sensitive() {
    return this == SENSITIVE || this == BOTH;
  }

  public boolean ephemeral() {
    return this == EPHEMERAL || this == BOTH;
  }
}
