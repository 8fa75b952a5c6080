package dev.loam.engine.move;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds numbered things by address, so that thousands of moves need not each look at all of them.
 */
final class PatternIndex {
  private final Map<Optional<Object>, PatternIndex> branches = new HashMap<>();
  private final List<Integer> here = new ArrayList<>(1);

  void add(AddressPattern pattern, int number) {
    at(pattern).here.add(number);
  }

  void remove(AddressPattern pattern, int number) {
    at(pattern).here.remove(Integer.valueOf(number));
  }

  /** Those whose patterns {@linkplain AddressPattern#overlaps overlap} this one. */
  SortedSet<Integer> overlapping(AddressPattern pattern) {
    SortedSet<Integer> found = new TreeSet<>();
    collect(pattern, 0, found);
    return found;
  }

  private PatternIndex at(AddressPattern pattern) {
    PatternIndex index = this;
    for (Optional<Object> part : pattern.parts()) {
      index = index.branches.computeIfAbsent(part, _ -> new PatternIndex());
    }
    return index;
  }

  private void collect(AddressPattern pattern, int depth, Set<Integer> found) {
    found.addAll(here);
    Stream<PatternIndex> matching =
        depth >= pattern.length() || pattern.parts().get(depth).isEmpty()
            ? branches.values().stream()
            : Stream.of(pattern.parts().get(depth), Optional.empty())
                .map(branches::get)
                .filter(Objects::nonNull);
    matching.forEach(branch -> branch.collect(pattern, depth + 1, found));
  }
}
