package dev.loam.views.diagnostic;

import static dev.loam.views.terminal.Ansi.BOLD;
import static dev.loam.views.terminal.Ansi.GREY;
import static dev.loam.views.terminal.Ansi.RED;
import static dev.loam.views.terminal.Ansi.RESET;
import static dev.loam.views.terminal.Ansi.UNDERLINE;
import static dev.loam.views.terminal.Ansi.YELLOW;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.values.Graphemes;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.List;
import java.util.Objects;

/** Lays out one error or warning: its summary, its source lines, its facts and its detail. */
final class DiagnosticBox {
  private static final int MOST_SOURCE_LINES = 12;
  private static final int LONGEST_SOURCE_LINE = 400;

  private final Terminal terminal;
  private final String colour;
  private final Text text;

  private DiagnosticBox(Terminal terminal, String colour) {
    this.terminal = terminal;
    this.colour = colour;
    text = terminal.text();
  }

  /** Gives the first of the group in full, names them all, and only counts the {@code others}. */
  static Text of(Terminal terminal, List<Diagnostic> group, int others) {
    return new DiagnosticBox(terminal, group.getFirst().isError() ? RED : YELLOW)
        .write(group.stream().map(each -> Shown.of(each, terminal.secrets())).toList(), others);
  }

  private Text write(List<Diagnostic> group, int others) {
    Diagnostic diagnostic = group.getFirst();
    text.styled(terminal.colour() ? colour + "╷" + RESET + RESET + "\n" : "\n");
    row()
        .styled(
            BOLD + colour + (diagnostic.isError() ? "Error: " : "Warning: ") + RESET + RESET + BOLD)
        .add(diagnostic.summary().replace('\n', ' '))
        .styled(RESET + "\n");
    Range range = diagnostic.range();
    if (diagnostic.address() != null || range != null) {
      row().line("");
    }
    group.stream()
        .map(Diagnostic::address)
        .filter(Objects::nonNull)
        .forEach(address -> row().line("  with " + address + (range == null ? "" : ",")));
    if (range != null) {
      source(range);
    }
    if (!diagnostic.facts().isEmpty()) {
      row().styled("    " + GREY + "├────────────────" + RESET + "\n");
    }
    for (Diagnostic.Fact fact : diagnostic.facts()) {
      row()
          .styled("    " + GREY + "│" + RESET + " " + BOLD)
          .add(fact.subject())
          .styled(RESET)
          .line(" " + fact.statement());
    }
    String detail = diagnostic.detail().stripTrailing();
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
      row().line("");
      Text.wrap(detail, terminal.width() - 3).forEach(line -> row().line(line));
    }
    EvidenceText.of(group, terminal.secrets()).forEach(line -> row().line(line));
    return terminal.colour() ? text.styled(colour + "╵" + RESET + RESET + "\n") : text;
  }

  private void source(Range range) {
    Snippet snippet = Snippet.of(range, terminal.secrets());
    row()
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
      sourceLine(snippet.firstLine() + i, line, start, end, lines.length == 1);
      offset += lines[i].length() + 1;
    }
    if (lines.length > MOST_SOURCE_LINES) {
      row().line("      (" + (lines.length - MOST_SOURCE_LINES) + " more lines)");
    }
  }

  private void sourceLine(int number, String line, int start, int end, boolean only) {
    String before = line.substring(0, start);
    String place = shortened(line.substring(start, end));
    String after = shortened(line.substring(end));
    if (before.length() > LONGEST_SOURCE_LINE) {
      before = "…" + before.substring(before.length() - LONGEST_SOURCE_LINE);
    }
    String margin = " ".repeat(Math.max(0, 4 - Integer.toString(number).length())) + number + ": ";
    row().add(margin + before).styled(UNDERLINE).add(place).styled(RESET).line(after);
    if (!terminal.colour() && only && !place.isEmpty()) {
      Text carets = row().spaces(margin.length());
      Graphemes.split(before).forEach(character -> carets.add(character.equals("\t") ? "\t" : " "));
      carets.line("^".repeat(Graphemes.count(place)));
    }
  }

  private static String shortened(String text) {
    return text.length() > LONGEST_SOURCE_LINE
        ? text.substring(0, LONGEST_SOURCE_LINE) + "…"
        : text;
  }

  private Text row() {
    return text.styled(terminal.colour() ? colour + "│" + RESET + " " + RESET : "");
  }
}
