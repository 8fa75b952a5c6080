package dev.loam.views.cause;

import dev.loam.hcl.source.Range;
import dev.loam.model.explain.ActionExplanation;
import dev.loam.model.explain.Explanation;
import dev.loam.views.terminal.Ansi;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chains of causes, as people read them. */
public final class CauseText {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_FOR_A_CAUSE = 10;

  private CauseText() {}

  public static void print(
      Terminal terminal, List<Explanation> explanations, List<ActionExplanation> actions) {
    explanations.forEach(each -> print(terminal, each.chains()));
    actions.forEach(each -> print(terminal, each.chains()));
  }

  private static void print(Terminal terminal, List<Explanation.Chain> chains) {
    Text text = terminal.text();
    for (int i = 0; i < chains.size(); i++) {
      Explanation.Chain chain = chains.get(i);
      text.line("");
      int number = 0;
      for (Explanation.Step step : chain.steps()) {
        text.line("%2d. %s%s".formatted(++number, step.text(), place(step.range())));
      }
      if (chain.root().kind() != Explanation.Kind.NONE) {
        text.styled(
                "\n"
                    + Ansi.BOLD
                    + "Root cause"
                    + (chains.size() > 1 ? " " + (i + 1) + " of " + chains.size() : "")
                    + ":"
                    + Ansi.RESET
                    + " ")
            .line(root(chain.root()));
      }
    }
    terminal.print(text);
  }

  /** Tools parse the plan above this, so no line here starts like one of a diff or its summary. */
  public static void printReplacements(Terminal terminal, List<Explanation> replacements) {
    if (replacements.isEmpty()) {
      return;
    }
    List<Map.Entry<Explanation.Root, List<Explanation>>> groups =
        byRoot(replacements, each -> each);
    Text text =
        terminal
            .text()
            .styled("\n" + Ansi.BOLD + "Replacements, by root cause:" + Ansi.RESET + "\n");
    for (Map.Entry<Explanation.Root, List<Explanation>> cause :
        groups.subList(0, Math.min(groups.size(), MOST_CAUSES))) {
      List<Explanation> group = cause.getValue();
      text.line("  Because of " + root(cause.getKey()).replace('\n', ' ') + ":");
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

  /** The largest group first. A change with several causes is in the group of each. */
  public static <T> List<Map.Entry<Explanation.Root, List<T>>> byRoot(
      List<T> items, Function<T, Explanation> explanation) {
    Map<Explanation.Root, List<T>> groups = new LinkedHashMap<>();
    for (T item : items) {
      explanation
          .apply(item)
          .chains()
          .forEach(chain -> groups.computeIfAbsent(chain.root(), _ -> new ArrayList<>()).add(item));
    }
    return groups.entrySet().stream()
        .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
        .toList();
  }

  public static String root(Explanation.Root root) {
    return root.text() + place(root.range());
  }

  public static String place(@Nullable Range range) {
    return range == null ? "" : " (" + range + ")";
  }
}
