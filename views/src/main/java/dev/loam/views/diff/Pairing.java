package dev.loam.views.diff;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Decides which elements of two sequences are shown as one. A position of -1 means no partner. */
public final class Pairing {
  /** Positions in the two sequences. */
  public record Pair(int before, int after) {}

  private record Digits(String text) {}

  private Pairing() {}

  static List<Pair> byPosition(int before, int after) {
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < Math.max(before, after); i++) {
      pairs.add(new Pair(i < before ? i : -1, i < after ? i : -1));
    }
    return pairs;
  }

  /** Equal members pair up. The old members come first, and then the new ones. */
  static List<Pair> ofSets(List<Value> before, List<Value> after) {
    if (before.isEmpty() || after.isEmpty()) {
      return byPosition(before.size(), after.size());
    }
    Map<Object, Integer> positions = new HashMap<>();
    for (int i = 0; i < after.size(); i++) {
      if (after.get(i).isKnown()) {
        positions.putIfAbsent(content(after.get(i)), i);
      }
    }
    List<Pair> pairs = new ArrayList<>();
    BitSet paired = new BitSet();
    for (int i = 0; i < before.size(); i++) {
      Integer partner = positions.remove(content(before.get(i)));
      pairs.add(new Pair(i, partner == null ? -1 : partner));
      if (partner != null) {
        paired.set(partner);
      }
    }
    for (int i = paired.nextClearBit(0); i < after.size(); i = paired.nextClearBit(i + 1)) {
      pairs.add(new Pair(-1, i));
    }
    return pairs;
  }

  /**
   * {@code editable} picks the elements that are shown as edited, not as one removed and one added.
   */
  static List<Pair> ofLists(List<Value> before, List<Value> after, Predicate<Value> editable) {
    if (before.isEmpty() || after.isEmpty()) {
      return byPosition(before.size(), after.size());
    }
    return align(
        before.stream().map(Pairing::content).toList(),
        after.stream().map(Pairing::content).toList(),
        (from, to) -> editable.test(before.get(from)) && editable.test(after.get(to)));
  }

  public static List<Pair> ofLines(List<String> before, List<String> after) {
    return align(before, after, (_, _) -> false);
  }

  private static List<Pair> align(
      List<?> before, List<?> after, BiPredicate<Integer, Integer> editable) {
    Map<Object, Integer> numbers = new HashMap<>();
    int[] left =
        before.stream()
            .mapToInt(item -> numbers.computeIfAbsent(item, _ -> numbers.size()))
            .toArray();
    int[] right =
        after.stream()
            .mapToInt(item -> numbers.computeIfAbsent(item, _ -> numbers.size()))
            .toArray();
    if (left.length == right.length && !isReordering(left, right)) {
      return byPosition(left.length, right.length);
    }
    int[] common = CommonSubsequence.of(left, right);
    List<Pair> pairs = new ArrayList<>();
    int from = 0;
    int to = 0;
    for (int next = 0; next <= common.length; next++) {
      int anchor = next < common.length ? common[next] : -1;
      while (from < left.length && left[from] != anchor) {
        boolean edited = to < right.length && right[to] != anchor && editable.test(from, to);
        pairs.add(new Pair(from++, edited ? to++ : -1));
      }
      while (to < right.length && right[to] != anchor) {
        pairs.add(new Pair(-1, to++));
      }
      if (anchor >= 0) {
        pairs.add(new Pair(from++, to++));
      }
    }
    return pairs;
  }

  private static boolean isReordering(int[] left, int[] right) {
    BitSet kept = new BitSet();
    Arrays.stream(right).forEach(kept::set);
    return Arrays.stream(left).allMatch(kept::get);
  }

  /** What a value holds, without its type or marks, in a form that can be hashed. */
  private static Object content(Value value) {
    return switch (value) {
      case MarkedValue marked -> content(marked.inner());
      case NullValue _, UnknownValue _ -> Value.NULL;
      case StringValue string -> string.text();
      case BoolValue bool -> bool.value();
      case NumberValue number -> new Digits(number.toPlainString());
      case SequenceValue sequence -> sequence.elements().stream().map(Pairing::content).toList();
      case MappingValue mapping -> {
        // A list hashes by position, where a map's sum of hashes would collide often.
        List<Object> members = new ArrayList<>();
        mapping
            .entries()
            .forEach((name, member) -> {
              if (member.isKnown()) {
                members.addAll(List.of(name, content(member)));
              }
            });
        yield Optional.of(members);
      }
    };
  }
}
