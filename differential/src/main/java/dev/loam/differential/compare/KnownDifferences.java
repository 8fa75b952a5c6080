package dev.loam.differential.compare;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The differences from one peer that do not count. Those that are doubted count after all. */
public record KnownDifferences(boolean isOpenTofu, Set<String> doubted) {
  public static Stream<String> words() {
    return Stream.<Enum<?>>concat(
            Stream.of(OnPurpose.values()), Stream.of(OnPurposeInOpenTofu.values()))
        .map(KnownDifferences::word);
  }

  /** The name of the known difference that this is. */
  public Optional<String> explain(Comparison comparison, Disagreement difference) {
    return Stream.<Enum<?>>concat(
            Stream.of(OnPurpose.values()).filter(each -> each.explains(comparison, difference)),
            Stream.of(OnPurposeInOpenTofu.values())
                .filter(each -> isOpenTofu && each.explains(comparison, difference)))
        .map(KnownDifferences::word)
        .filter(word -> !doubted.contains(word))
        .findFirst();
  }

  private static String word(Enum<?> reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
