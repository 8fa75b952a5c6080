package dev.loam.values;

/** True or false. */
public enum BoolValue implements Value {
  FALSE,
  TRUE;

  public boolean value() {
    return this == TRUE;
  }

  @Override
  public Type type() {
    return Type.BOOL;
  }

  @Override
  public String toString() {
    return value() ? "true" : "false";
  }
}
