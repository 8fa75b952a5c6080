package dev.loam.views.text;

import static java.util.Objects.requireNonNullElse;

import dev.loam.model.explain.RootSummary;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.List;

/** An estate's roots, as a list or as a graph. */
public final class RootListText {
  private RootListText() {}

  /** One line for each root, which starts with its name. */
  public static void list(Terminal terminal, List<RootSummary> roots) {
    int width = roots.stream().mapToInt(root -> root.name().length()).max().orElse(0);
    for (RootSummary root : roots) {
      StringBuilder line =
          new StringBuilder(root.name())
              .repeat(' ', width + 2 - root.name().length())
              .append(requireNonNullElse(root.state(), "(state not placed yet)"));
      for (RootSummary.Kind kind : RootSummary.Kind.values()) {
        if (!root.targets(kind).isEmpty()) {
          line.append("; ")
              .append(
                  switch (kind) {
                    case READS -> "reads ";
                    case AFTER -> "after ";
                    case AS_STORED -> "reads as stored ";
                    case OUTSIDE -> "reads outside the estate ";
                    case UNRESOLVED -> "only a plan can place ";
                  })
              .append(String.join(", ", root.targets(kind)));
        }
      }
      terminal.println(line.toString());
    }
  }

  /** In the DOT language. As in the graph of one root, an arrow leads to what is needed. */
  public static void graph(Terminal terminal, List<RootSummary> roots) {
    Text text =
        terminal
            .text()
            .line("digraph G {")
            .line("  rankdir = \"RL\";")
            .line("  node [shape = rect, fontname = \"sans-serif\"];");
    roots.forEach(root -> text.line("  " + quote(root.name()) + ";"));
    for (RootSummary root : roots) {
      for (RootSummary.Kind kind :
          List.of(RootSummary.Kind.READS, RootSummary.Kind.AFTER, RootSummary.Kind.AS_STORED)) {
        String style =
            kind == RootSummary.Kind.READS
                ? ""
                : kind == RootSummary.Kind.AFTER ? " [style = dashed]" : " [style = dotted]";
        root.targets(kind)
            .forEach(target ->
                text.line("  " + quote(root.name()) + " -> " + quote(target) + style + ";"));
      }
    }
    terminal.print(text.line("}"));
  }

  private static String quote(String name) {
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
