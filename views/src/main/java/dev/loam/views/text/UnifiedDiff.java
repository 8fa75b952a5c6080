package dev.loam.views.text;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import dev.loam.views.diff.Pairing;
import java.util.ArrayList;
import java.util.List;

/** The difference between two versions of a file, as {@code diff -u} prints it. */
public final class UnifiedDiff {
  private static final int CONTEXT = 3;

  /** The most lines for which the shortest diff is sought, which can take quadratic time. */
  private static final int LONGEST_EXACT = 5000;

  private UnifiedDiff() {}

  public static String of(String name, String before, String after) {
    List<String> old = lines(before);
    StringBuilder text = new StringBuilder("--- old/" + name + "\n+++ new/" + name + "\n");
    List<AbstractDelta<String>> deltas = patch(old, lines(after)).getDeltas();
    for (int first = 0, last = 0; first < deltas.size(); first = ++last) {
      while (last + 1 < deltas.size()
          && deltas.get(last + 1).getSource().getPosition() - end(deltas.get(last))
              <= 2 * CONTEXT) {
        last++;
      }
      hunk(text, old, deltas.subList(first, last + 1));
    }
    return text.toString();
  }

  private static Patch<String> patch(List<String> before, List<String> after) {
    if (before.size() <= LONGEST_EXACT) {
      return DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<>());
    }
    List<Change> changes = new ArrayList<>();
    int from = 0;
    int to = 0;
    for (Pairing.Pair pair : Pairing.ofLines(before, after)) {
      int fromEnd = pair.before() < 0 ? from : from + 1;
      int toEnd = pair.after() < 0 ? to : to + 1;
      if (!before.subList(from, fromEnd).equals(after.subList(to, toEnd))) {
        changes.add(new Change(DeltaType.CHANGE, from, fromEnd, to, toEnd));
      }
      from = fromEnd;
      to = toEnd;
    }
    return Patch.generate(before, after, changes);
  }

  /** The library's own writer knows nothing of a last line without a line break. */
  private static void hunk(
      StringBuilder text, List<String> old, List<AbstractDelta<String>> deltas) {
    int lead = Math.min(CONTEXT, deltas.getFirst().getSource().getPosition());
    int start = deltas.getFirst().getSource().getPosition() - lead;
    int end = Math.min(old.size(), end(deltas.getLast()) + CONTEXT);
    int growth =
        deltas.stream()
            .mapToInt(delta -> delta.getTarget().size() - delta.getSource().size())
            .sum();
    text.append(
        "@@ -"
            + span(start, end - start)
            + " +"
            + span(deltas.getFirst().getTarget().getPosition() - lead, end - start + growth)
            + " @@\n");
    List<String> added = new ArrayList<>();
    int at = start;
    for (AbstractDelta<String> delta : deltas) {
      if (delta.getSource().getPosition() > at) {
        append(text, '+', added);
        added.clear();
        append(text, ' ', old.subList(at, delta.getSource().getPosition()));
      }
      append(text, '-', delta.getSource().getLines());
      added.addAll(delta.getTarget().getLines());
      at = end(delta);
    }
    append(text, '+', added);
    append(text, ' ', old.subList(at, end));
  }

  private static int end(AbstractDelta<String> delta) {
    return delta.getSource().getPosition() + delta.getSource().size();
  }

  private static String span(int start, int length) {
    return length == 1
        ? String.valueOf(start + 1)
        : (length == 0 ? start : start + 1) + "," + length;
  }

  private static void append(StringBuilder text, char sign, List<String> lines) {
    lines.forEach(line ->
        text.append(sign)
            .append(line)
            .append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"));
  }

  private static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
  }
}
