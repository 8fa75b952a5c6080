package dev.loam.views.markdown;

import dev.loam.model.plan.Invocation;
import dev.loam.model.run.Secrets;
import dev.loam.views.review.Gravity;
import dev.loam.views.review.RootReview;
import dev.loam.views.text.ActionText;
import dev.loam.views.text.ChangeText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The diffs of a comment, of which the least important give way when there is no room for all. */
final class FoldedDiffs {
  /** Where not all fit, one long diff is not to push out many short ones. */
  private static final int LONGEST_WHEN_SHORT = 4_000;

  private static final int ROOM_FOR_NOTE = 600;

  /** The diffs under one fold. */
  private record Fold(String root, String title, List<Supplier<String>> diffs) {}

  private final List<Fold> folds = new ArrayList<>();

  FoldedDiffs(List<RootReview> roots, Secrets secrets) {
    for (Gravity gravity : Gravity.values()) {
      if (gravity == Gravity.CREATE) {
        roots.forEach(root ->
            add(
                root,
                "invoke",
                root.plan().invocations(),
                each ->
                    "# "
                        + each
                        + (each.trigger() instanceof Invocation.Trigger trigger
                            ? ", " + trigger.moment().keyword()
                            : "")
                        + "\n"
                        + ActionText.plain(each, root.schemas(), secrets)));
      }
      for (RootReview root : roots) {
        add(
            root,
            gravity.word(),
            root.review().explanations().stream()
                .filter(each -> Gravity.of(each.change()) == gravity)
                .toList(),
            each -> ChangeText.plain(each.change(), root.schemas(), secrets));
      }
    }
    roots.forEach(root ->
        add(
            root,
            "outputs",
            Stream.of(ChangeText.plainOutputs(root.plan(), secrets))
                .filter(text -> !text.isEmpty())
                .toList(),
            text -> text));
    roots.forEach(root ->
        add(
            root,
            "changed outside loam",
            root.plan().drift(),
            each -> ChangeText.plainDrift(each, root.schemas(), secrets)));
  }

  private <T> void add(RootReview root, String title, List<T> items, Function<T, String> diff) {
    if (!items.isEmpty()) {
      folds.add(
          new Fold(
              root.name(),
              title,
              items.stream().<Supplier<String>>map(item -> () -> diff.apply(item)).toList()));
    }
  }

  /** At most {@code room} bytes. */
  String write(int room) {
    Fitting whole = new Fitting(room, Integer.MAX_VALUE);
    if (whole.left.isEmpty()) {
      return whole.text.toString();
    }
    Fitting part = new Fitting(room - ROOM_FOR_NOTE, LONGEST_WHEN_SHORT);
    return part.text
        + "**This comment is at its size limit.**"
        + (part.left.isEmpty()
            ? ""
            : " These diffs are left out: "
                + part.left.entrySet().stream()
                    .map(each -> each.getKey() + " (" + each.getValue() + ")")
                    .collect(Collectors.joining(", "))
                + ".")
        + (part.cut == 0 ? "" : " Long diffs are cut short (" + part.cut + ").")
        + " `show` prints the whole plan, and `show -html` makes a page of it.\n";
  }

  private final class Fitting {
    final StringBuilder text = new StringBuilder();
    final Map<String, Integer> left = new LinkedHashMap<>();
    int cut;

    Fitting(int room, int longest) {
      int free = room;
      for (Fold fold : folds) {
        String start =
            "<details><summary>"
                + (fold.root().isEmpty() ? "" : Markdown.htmlCode(fold.root()) + ": ")
                + fold.title()
                + " ("
                + fold.diffs().size()
                + ")</summary>\n\n";
        String end = "</details>\n\n";
        int taken = 0;
        while (left.isEmpty() && taken < fold.diffs().size()) {
          String diff = fold.diffs().get(taken).get();
          String shown = Markdown.shorten(diff, longest);
          String block =
              (taken == 0 ? start : "") + Markdown.fenced("diff", Markdown.coloured(shown));
          int size = Markdown.size(block) + (taken == 0 ? end.length() : 0);
          if (size > free) {
            break;
          }
          free -= size;
          cut += shown.equals(diff) ? 0 : 1;
          text.append(block);
          taken++;
        }
        text.append(taken > 0 ? end : "");
        if (taken < fold.diffs().size()) {
          left.merge(fold.title(), fold.diffs().size() - taken, Integer::sum);
        }
      }
    }
  }
}
