package dev.loam.differential.generate;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }
}
