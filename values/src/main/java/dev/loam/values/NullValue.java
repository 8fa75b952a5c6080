package dev.loam.values;

import org.jspecify.annotations.Nullable;

/** The absence of a value of some type. */
public record NullValue(Type type) implements Value {
  @Override
  public boolean isNull() {
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NullValue absent && type.equals(absent.type);
  }

  @Override
  public int hashCode() {
    return 7;
  }

  @Override
  public String toString() {
    return "null";
  }
}
