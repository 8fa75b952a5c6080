package dev.loam.values;

import dev.loam.values.Type.SetType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Distinct, unmarked elements of one type, in the language's set order. */
public final class SetValue extends Container implements SequenceValue {
  private final SetType type;
  private final List<Value> elements;
  private volatile @Nullable Set<Value> index;

  private SetValue(SetType type, List<Value> elements) {
    super(elements);
    this.type = type;
    this.elements = elements;
  }

  static Value of(SetType type, Collection<? extends Value> members) {
    Marks marks = Marks.NONE;
    Set<Value> seen = new HashSet<>();
    List<Value> distinct = new ArrayList<>(members.size());
    for (Value member : members) {
      marks = marks.union(member.deepMarks());
      Value bare = member.unmarkedDeep();
      // Members with unknowns may turn out to differ, so they never merge.
      if (!bare.isWhollyKnown() || members.size() == 1 || seen.add(bare)) {
        distinct.add(bare);
      }
    }
    return new SetValue(type, SetOrder.sort(distinct)).withMarks(marks);
  }

  /** Whether a member is structurally equal to the value. Constant time after the first call. */
  public boolean contains(Value value) {
    Set<Value> members = index;
    if (members == null) {
      members = new HashSet<>(elements);
      index = members;
    }
    return members.contains(value);
  }

  @Override
  public SetType type() {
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
