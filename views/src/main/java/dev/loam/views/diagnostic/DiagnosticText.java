package dev.loam.views.diagnostic;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.YELLOW;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.views.terminal.Preferences;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints diagnostics for people: warnings to standard output, then errors to standard error. */
public final class DiagnosticText {

  private final Terminal terminal;

  public DiagnosticText(Terminal terminal) {
    this.terminal = terminal;
  }

  public void print(List<Diagnostic> diagnostics) {
    Preferences preferences = terminal.preferences();
    List<Diagnostic> sorted = sorted(diagnostics);
    List<Diagnostic> errors = sorted.stream().filter(Diagnostic::isError).toList();
    // As with Terraform, warnings beside an error are shown in full: they may explain it.
    boolean compact = preferences.compactWarnings() && errors.isEmpty();
    Collection<List<Diagnostic>> warnings =
        group(
            sorted.stream().filter(each -> !each.isError()).filter(preferences.wanted()).toList(),
            compact && preferences.warnings() == Preferences.Grouping.ALIKE
                ? Preferences.Grouping.BY_SUMMARY
                : preferences.warnings());
    if (compact && !warnings.isEmpty()) {
      terminal.print(summaries(warnings));
    } else {
      warnings.forEach(group -> terminal.print(first(group)));
    }
    if (preferences.errors() == Preferences.Grouping.ALIKE) {
      AlikeErrors.group(errors)
          .forEach(group -> terminal.error(DiagnosticBox.of(terminal, group, 0)));
    } else {
      group(errors, preferences.errors()).forEach(group -> terminal.error(first(group)));
    }
  }

  private static Collection<List<Diagnostic>> group(
      List<Diagnostic> diagnostics, Preferences.Grouping grouping) {
    Map<Object, List<Diagnostic>> groups = new LinkedHashMap<>();
    for (Diagnostic each : diagnostics) {
      Object key =
          switch (grouping) {
            case NONE -> each;
            case ALIKE -> List.of(each.summary(), each.detail());
            case BY_SUMMARY -> each.summary();
          };
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(each);
    }
    return groups.values();
  }

  private Text first(List<Diagnostic> group) {
    return DiagnosticBox.of(terminal, group.subList(0, 1), group.size() - 1);
  }

  /** The outcome of {@code validate}. */
  public void printValidation(List<Diagnostic> diagnostics) {
    print(diagnostics);
    if (diagnostics.stream().noneMatch(Diagnostic::isError)) {
      terminal.print(
          terminal
              .text()
              .styled(
                  GREEN
                      + BOLD
                      + "Success!"
                      + RESET
                      + " The configuration is valid"
                      + (diagnostics.stream().noneMatch(terminal.preferences().wanted())
                          ? "."
                          : ", with the warnings above.")
                      + "\n"
                      + RESET
                      + "\n"));
    }
  }

  /**
   * Warnings first, then by place, so that the order does not depend on which thread was faster.
   */
  public static List<Diagnostic> sorted(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .sorted(
            Comparator.comparing(Diagnostic::isError)
                .thenComparing(each -> each.range() == null ? "" : each.range().file().name())
                .thenComparingInt(each -> each.range() == null ? 0 : each.range().start())
                .thenComparing(each -> requireNonNullElse(each.address(), "")))
        .toList();
  }

  private Text summaries(Collection<List<Diagnostic>> groups) {
    Text text = terminal.text().styled("\n" + BOLD + YELLOW + "Warnings:" + RESET + "\n\n");
    for (List<Diagnostic> group : groups) {
      text.line("- " + Shown.of(group.getFirst(), terminal.secrets()).summary());
      Range range = group.getFirst().range();
      if (range != null) {
        text.line(
            "  on "
                + range.file().name()
                + " line "
                + range.line()
                + (group.size() > 1 ? " (and " + (group.size() - 1) + " more)" : ""));
      }
    }
    return text.line("\nLeave out -compact-warnings to read them in full.");
  }
}
