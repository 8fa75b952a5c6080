package dev.loam.values;

import dev.loam.values.Type.TupleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ordered elements, each of its own type. */
public final class TupleValue extends Container implements SequenceValue {
  private final List<Value> elements;
  private @Nullable TupleType type;

  TupleValue(List<Value> elements) {
    super(elements);
    this.elements = elements;
  }

  @Override
  public TupleType type() {
    TupleType result = type;
    if (result == null) {
      result = new TupleType(Values.typesOf(elements));
      type = result;
    }
    return result;
  }

  @Override
  public List<Value> elements() {
    return elements;
  }

  @Override
  Object contents() {
    return elements;
  }
}
