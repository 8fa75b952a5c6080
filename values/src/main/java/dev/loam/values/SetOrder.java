package dev.loam.values;

import java.util.Arrays;
import java.util.List;

/** The order of a set's members, which users see in loops, plans and state. */
final class SetOrder {
  private SetOrder() {}

  private static final class Member implements Comparable<Member> {
    final Value value;
    final int group;
    final String text;

    Member(Value value) {
      this.value = value;
      group = value.isNull() ? 2 : value.isKnown() ? 0 : 1;
      text =
          switch (value) {
            case StringValue string -> string.text();
            case NumberValue _ -> "";
            default -> render(value, new StringBuilder()).toString();
          };
    }

    @Override
    public int compareTo(Member other) {
      if (group != other.group) {
        return group - other.group;
      }
      return value instanceof NumberValue left && other.value instanceof NumberValue right
          ? left.compareTo(right)
          : NameMap.ORDER.compare(text, other.text);
    }
  }

  static List<Value> sort(List<Value> values) {
    if (values.size() < 2) {
      return List.copyOf(values);
    }
    Member[] members = new Member[values.size()];
    for (int i = 0; i < members.length; i++) {
      members[i] = new Member(values.get(i));
    }
    Arrays.sort(members);
    Value[] sorted = new Value[members.length];
    for (int i = 0; i < members.length; i++) {
      sorted[i] = members[i].value;
    }
    return List.of(sorted);
  }

  /** Containers sort by this text, so that 100 comes before 10, and 10 before 9. */
  private static StringBuilder render(Value value, StringBuilder text) {
    return switch (value) {
      case UnknownValue _ -> text.append('?');
      case NullValue _ -> text.append('~');
      case BoolValue bool -> text.append(bool.value() ? 'T' : 'F');
      case NumberValue number -> text.append(number.format('g', 10));
      case StringValue string -> text.append(Quoting.DISPLAY.quote(string.text()));
      case MarkedValue marked -> render(marked.inner(), text);
      case TupleValue tuple -> renderAll(tuple.elements(), text.append('<')).append('>');
      case ObjectValue object -> renderAll(object.entries().values(), text.append('<')).append('>');
      case SequenceValue sequence -> renderAll(sequence.elements(), text.append('[')).append(']');
      case MapValue map -> {
        text.append('{');
        map.entries()
            .forEach((key, item) ->
                render(item, text.append(Quoting.DISPLAY.quote(key)).append(':')).append(';'));
        yield text.append('}');
      }
    };
  }

  private static StringBuilder renderAll(List<Value> values, StringBuilder text) {
    for (Value value : values) {
      render(value, text).append(';');
    }
    return text;
  }
}
