package dev.loam.views.diagnostic;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.GREEN;
import static dev.loam.views.terminal.Ansi.GREY;
import static dev.loam.views.terminal.Ansi.RED;
import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.UNDERLINE;
import static dev.loam.views.terminal.Ansi.YELLOW;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.values.Graphemes;
import dev.loam.views.terminal.Preferences;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints diagnostics for people: warnings to standard output, then errors to standard error. */
public final class DiagnosticText {
  private static final int MOST_SOURCE_LINES = 12;
  private static final int LONGEST_SOURCE_LINE = 400;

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
      AlikeErrors.group(errors).forEach(group -> terminal.error(box(group, 0)));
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
    return box(group.subList(0, 1), group.size() - 1);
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
  static List<Diagnostic> sorted(List<Diagnostic> diagnostics) {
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
      text.line("- " + mask(group.getFirst().summary()));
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

  /** Gives the first of the group in full, names them all, and only counts the {@code others}. */
  private Text box(List<Diagnostic> group, int others) {
    Diagnostic diagnostic = group.getFirst();
    String colour = diagnostic.isError() ? RED : YELLOW;
    Box box = new Box(terminal.text(), terminal.colour() ? colour + "│" + RESET + " " + RESET : "");
    box.text.styled(terminal.colour() ? colour + "╷" + RESET + RESET + "\n" : "\n");
    box.row()
        .styled(
            BOLD + colour + (diagnostic.isError() ? "Error: " : "Warning: ") + RESET + RESET + BOLD)
        .add(mask(diagnostic.summary()).replace('\n', ' '))
        .styled(RESET + "\n");
    Range range = diagnostic.range();
    if (diagnostic.address() != null || range != null) {
      box.row().line("");
    }
    group.stream()
        .map(Diagnostic::address)
        .filter(Objects::nonNull)
        .forEach(address -> box.row().line("  with " + mask(address) + (range == null ? "" : ",")));
    if (range != null) {
      source(box, range);
    }
    if (!diagnostic.facts().isEmpty()) {
      box.row().styled("    " + GREY + "├────────────────" + RESET + "\n");
    }
    for (Diagnostic.Fact fact : diagnostic.facts()) {
      box.row()
          .styled("    " + GREY + "│" + RESET + " " + BOLD)
          .add(mask(fact.subject()))
          .styled(RESET)
          .line(" " + mask(fact.statement()));
    }
    String detail = mask(diagnostic.detail()).stripTrailing();
    if (others > 0) {
      detail += (detail.isEmpty() ? "" : "\n\n") + "(and " + others + " more like it)";
    }
    if (group.stream()
        .anyMatch(other ->
            !(other.summary().equals(diagnostic.summary())
                && other.detail().equals(diagnostic.detail())))) {
      detail +=
          (detail.isEmpty() ? "" : "\n\n")
              + "That is the message for the first. The others differ only in their own addresses"
              + " and arguments.";
    }
    if (!detail.isEmpty()) {
      box.row().line("");
      Text.wrap(detail, terminal.width() - 3).forEach(line -> box.row().line(line));
    }
    EvidenceText.of(group, terminal.secrets()).forEach(line -> box.row().line(line));
    return terminal.colour() ? box.text.styled(colour + "╵" + RESET + RESET + "\n") : box.text;
  }

  private void source(Box box, Range range) {
    Snippet snippet = Snippet.of(range, terminal.secrets());
    box.row()
        .line(
            "  on "
                + range.file().name()
                + " line "
                + snippet.firstLine()
                + (snippet.context() == null ? "" : ", in " + snippet.context())
                + ":");
    String[] lines = snippet.code().split("\n", -1);
    int offset = 0;
    for (int i = 0; i < Math.min(lines.length, MOST_SOURCE_LINES); i++) {
      String line =
          lines[i].endsWith("\r") ? lines[i].substring(0, lines[i].length() - 1) : lines[i];
      int start = Math.clamp(snippet.start() - offset, 0, line.length());
      int end = Math.clamp(snippet.end() - offset, start, line.length());
      sourceLine(box, snippet.firstLine() + i, line, start, end, lines.length == 1);
      offset += lines[i].length() + 1;
    }
    if (lines.length > MOST_SOURCE_LINES) {
      box.row().line("      (" + (lines.length - MOST_SOURCE_LINES) + " more lines)");
    }
  }

  private void sourceLine(Box box, int number, String line, int start, int end, boolean only) {
    String before = line.substring(0, start);
    String place = shortened(line.substring(start, end));
    String after = shortened(line.substring(end));
    if (before.length() > LONGEST_SOURCE_LINE) {
      before = "…" + before.substring(before.length() - LONGEST_SOURCE_LINE);
    }
    String margin = " ".repeat(Math.max(0, 4 - Integer.toString(number).length())) + number + ": ";
    box.row().add(margin + before).styled(UNDERLINE).add(place).styled(RESET).line(after);
    if (!terminal.colour() && only && !place.isEmpty()) {
      Text carets = box.row().spaces(margin.length());
      Graphemes.split(before).forEach(character -> carets.add(character.equals("\t") ? "\t" : " "));
      carets.line("^".repeat(Graphemes.count(place)));
    }
  }

  private static String shortened(String text) {
    return text.length() > LONGEST_SOURCE_LINE
        ? text.substring(0, LONGEST_SOURCE_LINE) + "…"
        : text;
  }

  private String mask(String text) {
    return terminal.secrets().mask(text);
  }

  private record Box(Text text, String rule) {
    Text row() {
      return text.styled(rule);
    }
  }
}
