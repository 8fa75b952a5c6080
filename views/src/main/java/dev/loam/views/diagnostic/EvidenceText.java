package dev.loam.views.diagnostic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import dev.loam.model.run.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;

/** The lines under an error that say what the provider had been given. */
final class EvidenceText {
  private static final int MOST = 10;
  private static final int LONGEST_SOURCE = 160;

  private final List<Diagnostic> group;
  private final Secrets secrets;
  private final List<String> lines = new ArrayList<>();

  private EvidenceText(List<Diagnostic> group, Secrets secrets) {
    this.group = group;
    this.secrets = secrets;
  }

  /** For the errors of instances that failed alike. Each paragraph starts with an empty line. */
  static List<String> of(List<Diagnostic> group, Secrets secrets) {
    EvidenceText text = new EvidenceText(group, secrets);
    if (group.getFirst().evidence() instanceof Evidence evidence) {
      text.arguments();
      text.lines.addAll(List.of("", "Provider configuration: " + evidence.provider()));
      evidence.sources().forEach(source -> text.lines.add("  " + source));
    }
    return text.lines;
  }

  private void arguments() {
    Map<String, SequencedMap<String, Evidence.Argument>> byName = new LinkedHashMap<>();
    // A secret that is written out must not be quoted along with its neighbour.
    Set<String> secretLines = new HashSet<>();
    for (Diagnostic error : group) {
      for (Evidence.Argument argument : requireNonNull(error.evidence()).arguments()) {
        byName
            .computeIfAbsent(argument.name(), _ -> new LinkedHashMap<>())
            .put(String.valueOf(error.address()), argument);
        if (argument.value() == null) {
          secretLines.add(argument.range().toString());
        }
      }
    }
    List<SequencedMap<String, Evidence.Argument>> shown =
        Stream.concat(
                byName.values().stream().filter(EvidenceText::isSuspect),
                byName.values().stream().filter(sent -> !isSuspect(sent) && differs(sent)))
            .toList();
    if (shown.isEmpty()) {
      return;
    }
    lines.addAll(List.of("", "Arguments that were sent and may matter:"));
    shown.stream().limit(MOST).forEach(sent -> argument(sent, secretLines));
    more(shown.size(), "  ");
  }

  private static boolean isSuspect(Map<String, Evidence.Argument> sent) {
    return sent.values().stream().anyMatch(Evidence.Argument::suspect);
  }

  private boolean differs(Map<String, Evidence.Argument> sent) {
    return sent.size() < group.size()
        || sent.values().stream().map(EvidenceText::value).distinct().count() > 1;
  }

  private void argument(SequencedMap<String, Evidence.Argument> sent, Set<String> secretLines) {
    Evidence.Argument first = sent.firstEntry().getValue();
    if (differs(sent)) {
      lines.add("  " + first.name() + " differs:");
      sent.entrySet().stream()
          .limit(MOST)
          .forEach(each -> lines.add("    " + value(each.getValue()) + " in " + each.getKey()));
      more(sent.size(), "    ");
    } else {
      lines.add("  " + first.name() + " = " + value(first));
    }
    Range range = first.range();
    int start = range.file().lineStart(range.line());
    String source =
        SourceMask.of(
                range.file(), start, start + range.file().line(range.line()).length(), secrets)
            .strip();
    lines.add(
        "    at "
            + range
            + (secretLines.contains(range.toString()) || source.length() > LONGEST_SOURCE
                ? ""
                : ": " + source));
  }

  private void more(int count, String indent) {
    if (count > MOST) {
      lines.add(indent + "and " + (count - MOST) + " more");
    }
  }

  private static String value(Evidence.Argument argument) {
    return requireNonNullElse(argument.value(), "(sensitive value)");
  }
}
