package dev.loam.values;

import java.util.List;

/** A list, set or tuple. */
public sealed interface SequenceValue extends Value permits ListValue, SetValue, TupleValue {
  @Override
  List<Value> elements();
}
