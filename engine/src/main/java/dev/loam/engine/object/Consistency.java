package dev.loam.engine.object;

import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that what was known in a plan survives into a later plan, or into the result. */
public final class Consistency {
  private static final int LONGEST_VALUE = 120;

  private final List<Violation> violations = new ArrayList<>();

  private Consistency() {}

  /** Marks on either side keep that part's values out of the messages, and are not compared. */
  public static List<Violation> check(Value planned, Value actual) {
    Consistency consistency = new Consistency();
    consistency.compare(planned, actual, ValuePath.ROOT);
    return consistency.violations;
  }

  private static boolean fits(Value planned, Value actual) {
    return check(planned, actual).isEmpty();
  }

  private void compare(Value planned, Value actual, ValuePath path) {
    if (planned.marks() != Marks.NONE || actual.marks() != Marks.NONE) {
      if (!fits(planned.unmarkedDeep(), actual.unmarkedDeep())) {
        violations.add(new Violation(path, "is sensitive, and differs from its planned value"));
      }
    } else if (planned instanceof UnknownValue unknown) {
      if (actual.isKnown() && unknown.refinement().excludes(actual.unmarkedDeep())) {
        violations.add(
            new Violation(path, "is now " + show(actual) + ", which the plan ruled out"));
      }
    } else if (planned instanceof SetValue && actual instanceof SetValue) {
      if (!setFits(planned, actual)) {
        violations.add(new Violation(path, "has other members than were planned"));
      }
    } else if (sameShape(planned, actual)) {
      List<Value> before = Values.children(planned);
      List<Value> after = Values.children(actual);
      for (int i = 0; i < before.size(); i++) {
        if (!before.get(i).equals(after.get(i))) {
          compare(before.get(i), after.get(i), path.append(Values.stepTo(planned, i)));
        }
      }
    } else if (!Parts.same(planned.unmarkedDeep(), actual.unmarkedDeep())) {
      violations.add(
          new Violation(path, "was planned as " + show(planned) + ", and is now " + show(actual)));
    }
  }

  private static boolean sameShape(Value planned, Value actual) {
    return (planned instanceof MappingValue left && actual instanceof MappingValue right)
        ? left.entries().hasSameKeys(right.entries())
        : planned instanceof SequenceValue
            && actual instanceof SequenceValue
            && planned.elements().size() == actual.elements().size();
  }

  /**
   * Unknown members may have merged, so a set can shrink; but each member must answer to one on the
   * other side.
   */
  private static boolean setFits(Value planned, Value actual) {
    Set<Value> before = new HashSet<>(planned.elements());
    Set<Value> after = new HashSet<>(actual.elements());
    return actual.elements().size() <= planned.elements().size()
        && before.stream()
            .allMatch(member ->
                after.contains(member) || after.stream().anyMatch(other -> fits(member, other)))
        && after.stream()
            .allMatch(member ->
                before.contains(member) || before.stream().anyMatch(other -> fits(other, member)));
  }

  private static String show(Value value) {
    String text = value.isKnown() ? value.toString() : "unknown";
    return text.length() <= LONGEST_VALUE ? text : "a value too long to show";
  }
}
