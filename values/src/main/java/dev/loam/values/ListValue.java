package dev.loam.values;

import dev.loam.values.Type.ListType;
import java.util.List;

/** Ordered elements of one type. */
public final class ListValue extends Container implements SequenceValue {
  private final ListType type;
  private final List<Value> elements;

  ListValue(ListType type, List<Value> elements) {
    super(elements);
    this.type = type;
    this.elements = elements;
  }

  @Override
  public ListType type() {
    return type;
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
