package dev.loam.differential;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.KnownDifferences;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The command line. */
record Options(
    String peer,
    List<Long> seeds,
    int jobs,
    boolean keepsGoing,
    boolean shrinks,
    boolean drifts,
    boolean serves,
    Set<Aspect> ignored,
    Set<String> doubted,
    Path folder) {
  static final String USAGE =
      """
      Usage: scripts/differential [OPTION...]
        -peer=PROGRAM     terraform (the default) or tofu, on the PATH or as a full path
        -seed=N[,N...]    the first seed, or just these seeds (1)
        -count=N          how many histories, from a single first seed (100)
        -jobs=N           how many at once (1)
        -keep-going       does not stop at the first difference
        -no-shrink        reports differences as they are found
        -drift            uses a provider whose objects change or vanish between the steps
        -serve            only runs that provider, for the script of a saved case
        -folder=FOLDER    for the cases and the peer's answers (target/differential)
        -doubt=K[,L...]   counts and shrinks these known differences, named as in the summary
        -ignore=A[,B...]  leaves these out of the comparison:
      """
          + Stream.of(Aspect.values()).map(Aspect::word).collect(Collectors.joining(" ")).indent(4);

  /** Throws {@link IllegalArgumentException} for a mistake. */
  static Options parse(List<String> arguments) {
    List<String> left = new ArrayList<>(arguments);
    List<Long> seeds = Stream.of(take(left, "-seed=", "1").split(",")).map(Long::valueOf).toList();
    int count = Integer.parseInt(take(left, "-count=", "100"));
    Options options =
        new Options(
            take(left, "-peer=", "terraform"),
            seeds.size() > 1
                ? seeds
                : LongStream.range(0, count)
                    .map(offset -> seeds.getFirst() + offset)
                    .boxed()
                    .toList(),
            Integer.parseInt(take(left, "-jobs=", "1")),
            left.remove("-keep-going"),
            !left.remove("-no-shrink"),
            left.remove("-drift"),
            left.remove("-serve"),
            words(take(left, "-ignore=", "")).map(Options::aspect).collect(Collectors.toSet()),
            words(take(left, "-doubt=", "")).map(Options::known).collect(Collectors.toSet()),
            Path.of(take(left, "-folder=", "target/differential")));
    if (!left.isEmpty()) {
      throw new IllegalArgumentException("Unexpected " + left.getFirst());
    }
    if (count < 1 || options.jobs() < 1) {
      throw new IllegalArgumentException("-count and -jobs must be at least 1");
    }
    return options;
  }

  private static String take(List<String> arguments, String prefix, String otherwise) {
    String found =
        arguments.stream()
            .filter(each -> each.startsWith(prefix))
            .findFirst()
            .orElse(prefix + otherwise);
    arguments.remove(found);
    return found.substring(prefix.length());
  }

  private static Stream<String> words(String list) {
    return Stream.of(list.split(",")).filter(word -> !word.isEmpty());
  }

  private static String known(String word) {
    if (KnownDifferences.words().noneMatch(word::equals)) {
      throw new IllegalArgumentException("No known difference is called " + word);
    }
    return word;
  }

  private static Aspect aspect(String word) {
    return Stream.of(Aspect.values())
        .filter(aspect -> aspect.word().equals(word))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("Nothing that is compared is called " + word));
  }
}
