package dev.loam.values;

import org.jspecify.annotations.Nullable;

/** A value that is decided later. Make one with {@link Value#unknown(Type)}. */
public record UnknownValue(Type type, @Internal Refinement refinement) implements Value {
  @Internal
  public UnknownValue {}

  @Override
  public boolean isKnown() {
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnknownValue unknown
        && type.equals(unknown.type)
        && refinement.equals(unknown.refinement);
  }

  @Override
  public int hashCode() {
    return 11;
  }

  @Override
  public String toString() {
    return "(unknown " + type.describe() + ")";
  }
}
