package dev.loam.views.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PairingTest {
  @Property(seed = "1", tries = 200)
  void usesEveryLineOnceAndInOrder(
      @ForAll List<@IntRange(max = 4) Integer> before,
      @ForAll List<@IntRange(max = 4) Integer> after) {
    assertComplete(
        before.stream().map(String::valueOf).toList(),
        after.stream().map(String::valueOf).toList());
  }

  @Test
  void findsScatteredEditsInALongList() {
    List<String> before = IntStream.range(0, 100_000).mapToObj(String::valueOf).toList();
    List<String> after =
        new ArrayList<>(before.stream().filter(line -> !line.endsWith("001")).toList());
    after.add(50_000, "new");
    assertThat(
            assertComplete(before, after).stream()
                .filter(pair -> pair.before() < 0 || pair.after() < 0)
                .count())
        .isEqualTo(100);
  }

  private static List<Pairing.Pair> assertComplete(List<String> before, List<String> after) {
    List<Pairing.Pair> pairs = Pairing.ofLines(before, after);
    assertThat(
            pairs.stream().map(Pairing.Pair::before).filter(i -> i >= 0).map(before::get).toList())
        .isEqualTo(before);
    assertThat(pairs.stream().map(Pairing.Pair::after).filter(i -> i >= 0).map(after::get).toList())
        .isEqualTo(after);
    return pairs;
  }
}
