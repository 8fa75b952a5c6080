package dev.loam.engine.explain;

import dev.loam.hcl.source.Range;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.explain.Explanation;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the variables and constants behind a change. The state keeps neither the old
 * configuration nor the old variables, so it goes by which of them shows in the new value alone.
 */
final class Suspects {
  /** From the most telling to the least. */
  private enum Sign {
    CERTAIN,
    SHOWS_ONLY_NOW,
    NEW_RESULT,
    DOES_NOT_SHOW,
    SHOWED_BEFORE
  }

  private record Suspect(Sign sign, List<Explanation.Step> steps, Explanation.Root root) {}

  private static final String IMPURE = "\\b(timestamp|plantimestamp|uuid|bcrypt)\\(";
  private static final String READS_FILE = "\\b(template)?file\\w*\\(";

  private final Readings readings;
  private final Set<String> oldWords;
  private final Set<String> newWords;
  private final @Nullable Value after;
  private final List<Suspect> all = new ArrayList<>();
  private boolean readsFiles;

  Suspects(Readings readings, @Nullable Value before, @Nullable Value after) {
    this.readings = readings;
    this.after = after;
    oldWords = readings.words(before);
    newWords = readings.words(after);
  }

  void functions(Lead lead, boolean unknown) {
    String call = readings.find(IMPURE, lead.range()).orElse(null);
    if (call != null && (unknown || call.equals("plantimestamp("))) {
      add(
          Sign.CERTAIN,
          lead.steps(),
          Explanation.Kind.FUNCTION,
          call + "), which gives a new value in every run",
          lead.range());
    }
    readsFiles |= readings.find(READS_FILE, lead.range()).isPresent();
  }

  void variable(Lead lead, String description, Range range, @Nullable Value value) {
    add(sign(value), lead.steps(), Explanation.Kind.VARIABLE, description, range);
  }

  void constant(Lead lead, String name, Range range, @Nullable Value value) {
    if (sign(value) == Sign.SHOWS_ONLY_NOW) {
      add(Sign.SHOWS_ONLY_NOW, lead.steps(), Explanation.Kind.EDIT, "an edit to " + name, range);
    }
  }

  void data(Lead lead, InstanceAddress address, Range use, Range block) {
    add(
        Sign.NEW_RESULT,
        Stream.concat(
                lead.steps().stream(), Stream.of(new Explanation.Step("It uses " + address, use)))
            .toList(),
        Explanation.Kind.DATA,
        "a new result from " + address,
        block);
  }

  private void add(
      Sign sign, List<Explanation.Step> steps, Explanation.Kind kind, String text, Range range) {
    all.add(new Suspect(sign, steps, new Explanation.Root(kind, text, range)));
  }

  /** Where the values do not settle it, the text names the other possibilities. */
  Answer verdict(String edited, Range range) {
    String edit = "an edit to " + edited + (readsFiles ? " or to a file that it reads" : "");
    Suspect best = all.stream().min(Comparator.comparing(Suspect::sign)).orElse(null);
    if (best == null) {
      return Answer.root(Explanation.Kind.EDIT, edit, range);
    }
    String alike =
        all.stream()
            .filter(each -> each.sign() == best.sign())
            .map(each -> each.root().text())
            .distinct()
            .collect(Collectors.joining("; or "));
    return switch (best.sign()) {
      case CERTAIN, SHOWS_ONLY_NOW, NEW_RESULT -> new Answer.Final(best.steps(), best.root());
      case DOES_NOT_SHOW ->
          Answer.root(Explanation.Kind.VARIABLE, alike + "; or else " + edit, best.root().range())
              .after(best.steps());
      case SHOWED_BEFORE -> Answer.root(Explanation.Kind.EDIT, edit + "; or else " + alike, range);
    };
  }

  private Sign sign(@Nullable Value value) {
    Set<String> words = readings.words(value);
    if (value != null && value.unmarkedDeep().equals(after)) {
      return Sign.SHOWS_ONLY_NOW;
    }
    if (newWords.stream().anyMatch(word -> words.contains(word) && !oldWords.contains(word))) {
      return Sign.SHOWS_ONLY_NOW;
    }
    return !words.isEmpty() && oldWords.containsAll(words)
        ? Sign.SHOWED_BEFORE
        : Sign.DOES_NOT_SHOW;
  }
}
