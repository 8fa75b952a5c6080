package dev.loam.views.cause;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.Explanation;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chains of causes, as people read them. */
public final class CauseText {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_FOR_A_CAUSE = 10;

  private CauseText() {}

  public static void print(Terminal terminal, List<Explanation> explanations) {
    explanations.forEach(each -> print(terminal, each.steps(), each.root()));
  }

  public static void print(Terminal terminal, List<Explanation.Step> steps, Explanation.Root root) {
    Text text = terminal.text().line("");
    int number = 0;
    for (Explanation.Step step : steps) {
      text.line("%2d. %s%s".formatted(++number, step.text(), place(step.range())));
    }
    if (root.kind() != Explanation.Kind.NONE) {
      text.styled("\n" + Ansi.BOLD + "Root cause:" + Ansi.RESET + " ").line(root(root));
    }
    terminal.print(text);
  }

  /** Tools parse the plan above this, so no line here starts like one of a diff or its summary. */
  public static void printReplacements(Terminal terminal, List<Explanation> replacements) {
    if (replacements.isEmpty()) {
      return;
    }
    List<List<Explanation>> groups = byRoot(replacements);
    Text text =
        terminal
            .text()
            .styled("\n" + Ansi.BOLD + "Replacements, by root cause:" + Ansi.RESET + "\n");
    for (List<Explanation> group : groups.subList(0, Math.min(groups.size(), MOST_CAUSES))) {
      text.line("  Because of " + root(group.getFirst().root()).replace('\n', ' ') + ":");
      group.stream()
          .limit(MOST_FOR_A_CAUSE)
          .forEach(each -> text.line("    " + each.change().address()));
      if (group.size() > MOST_FOR_A_CAUSE) {
        text.line("    and " + (group.size() - MOST_FOR_A_CAUSE) + " more");
      }
    }
    if (groups.size() > MOST_CAUSES) {
      text.line("  and " + (groups.size() - MOST_CAUSES) + " more causes");
    }
    terminal.print(
        text.line(
            "\"loam "
                + (terminal.root() == null ? "" : "all ")
                + "why ADDRESS\" gives the steps from a change to its cause."));
  }

  /** The largest group first. */
  public static List<List<Explanation>> byRoot(List<Explanation> explanations) {
    return explanations.stream()
        .collect(Collectors.groupingBy(Explanation::root, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(group -> -group.size()))
        .toList();
  }

  public static String root(Explanation.Root root) {
    return root.text() + place(root.range());
  }

  public static String place(@Nullable Range range) {
    return range == null ? "" : " (" + range + ")";
  }
}
