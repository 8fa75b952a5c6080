package dev.loam.values;

/** A value with at least one mark. Make one with {@link Value#withMarks}. */
public record MarkedValue(Value inner, Marks marks) implements Value {
  @Internal
  public MarkedValue {
    if (marks == Marks.NONE || inner instanceof MarkedValue) {
      throw new IllegalArgumentException("use Value.withMarks");
    }
  }

  @Override
  public Type type() {
    return inner.type();
  }

  @Override
  public boolean isNull() {
    return inner.isNull();
  }

  @Override
  public boolean isKnown() {
    return inner.isKnown();
  }

  @Override
  public boolean isWhollyKnown() {
    return inner.isWhollyKnown();
  }

  @Override
  public Marks deepMarks() {
    return marks.union(inner.deepMarks());
  }

  @Override
  public Value unmarked() {
    return inner;
  }

  @Override
  public String toString() {
    return marks.sensitive() ? "(sensitive value)" : "(ephemeral value)";
  }
}
