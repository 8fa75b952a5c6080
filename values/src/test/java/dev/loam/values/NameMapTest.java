package dev.loam.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class NameMapTest {
  @Test
  void buildsWhatASortedMapHolds() {
    Random random = new Random(7);
    for (int round = 0; round < 500; round++) {
      NameMap.Builder<Integer> builder = NameMap.builder();
      Map<String, Integer> expected = new TreeMap<>();
      for (int left = random.nextInt(40); left > 0; left--) {
        String name = "k" + random.nextInt(30);
        builder.put(name, left);
        expected.put(name, left);
      }
      NameMap<Integer> built = builder.build();
      assertThat(List.copyOf(built.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
      assertThat(built.values()).containsExactlyElementsOf(expected.values());
      for (int key = 0; key < 30; key++) {
        assertThat(built.get("k" + key)).isEqualTo(expected.get("k" + key));
      }
    }
  }
}
