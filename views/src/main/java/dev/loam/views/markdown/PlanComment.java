package dev.loam.views.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.views.cause.CauseText;
import dev.loam.views.review.Gravity;
import dev.loam.views.review.Remarks;
import dev.loam.views.review.RootReview;
import dev.loam.views.text.ChangeText;
import dev.loam.views.text.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;

/**
 * A comment for a pull request: the totals, what is destroyed and why, the warnings, and then the
 * diffs.
 */
public final class PlanComment {
  /** GitHub's limit, which is the lower of the two. */
  private static final int LIMIT = 65_536;

  /**
   * The limits below are this many times wider while that leaves the diffs a third of the comment.
   */
  private static final int GENEROUS = 8;

  // With these, what comes before the diffs stays below the limit whatever the plan.
  private static final int ROOM_FOR_ROOTS = 4_000;
  private static final int ROOM_FOR_LOSSES = 24_000;
  private static final int ROOM_FOR_A_TOPIC = 3_500;
  private static final int LONGEST_DETAIL = 700;

  private record Loss(RootReview root, Explanation explanation) {}

  private final StringBuilder text = new StringBuilder();

  private final int width;

  private PlanComment(List<RootReview> roots, List<String> unplanned, Remarks remarks, int width) {
    this.width = width;
    text.append("### ")
        .append(
            remarks.headline(roots.stream().map(RootReview::plan).toList(), !unplanned.isEmpty()))
        .append("\n\n");
    roots(roots, unplanned);
    losses(roots);
    remarks.topics().forEach(this::topic);
  }

  /**
   * {@code unplanned} names the roots that failed, or were held back, and {@code diagnostics}
   * belong to no root's plan.
   */
  public static byte[] render(
      List<RootReview> roots,
      List<String> unplanned,
      List<Diagnostic> diagnostics,
      Secrets secrets) {
    Remarks remarks = new Remarks(secrets);
    remarks.addDiagnostics("", diagnostics);
    roots.forEach(remarks::addPlanned);
    PlanComment comment = new PlanComment(roots, unplanned, remarks, GENEROUS);
    if (Markdown.size(comment.text) > LIMIT * 2 / 3) {
      comment = new PlanComment(roots, unplanned, remarks, 1);
    }
    return (comment.text
            + new FoldedDiffs(roots, secrets).write(LIMIT - Markdown.size(comment.text)))
        .getBytes(UTF_8);
  }

  private void roots(List<RootReview> roots, List<String> unplanned) {
    List<String> lines = new ArrayList<>();
    unplanned.forEach(
        name -> lines.add("- " + Markdown.code(name) + ": **failed, or held back**\n"));
    for (RootReview root : roots) {
      String limits = ChangeText.limits(root.plan());
      if (root.name().isEmpty()
          ? !limits.isEmpty()
          : root.plan().applyable() || !root.plan().deferred().isEmpty()) {
        lines.add(
            (root.name().isEmpty()
                    ? "This plan is partial:"
                    : "- " + Markdown.code(root.name()) + ": " + Totals.summary(root.plan()))
                + (limits.isEmpty() ? "" : " " + Markdown.code(limits.substring(2)))
                + "\n");
      }
    }
    list(lines, ROOM_FOR_ROOTS);
  }

  private void losses(List<RootReview> roots) {
    List<Loss> losses =
        roots.stream()
            .flatMap(root ->
                root.review().explanations().stream()
                    .filter(each -> each.change().action().deletes())
                    .map(each -> new Loss(root, each)))
            .sorted(Comparator.comparing(loss -> Gravity.of(loss.explanation().change())))
            .toList();
    if (losses.isEmpty()) {
      return;
    }
    text.append("#### Destroyed or replaced (").append(losses.size()).append(")\n\n");
    List<Map.Entry<Explanation.Root, List<Loss>>> groups =
        CauseText.byRoot(losses, Loss::explanation);
    // A cause with thousands of objects must leave room for the other causes.
    int most = width * Math.max(3, 200 / groups.size());
    List<String> entries = new ArrayList<>();
    for (Map.Entry<Explanation.Root, List<Loss>> group : groups) {
      StringBuilder entry =
          new StringBuilder("- Because of " + Markdown.code(CauseText.root(group.getKey())) + "\n");
      int shown = 0;
      for (;
          shown < Math.min(most, group.getValue().size())
              && Markdown.size(entry) < width * ROOM_FOR_LOSSES / 2;
          shown++) {
        ResourceChange change = group.getValue().get(shown).explanation().change();
        entry
            .append("  - **")
            .append(Gravity.of(change).word())
            .append("** ")
            .append(Markdown.code(group.getValue().get(shown).root().qualify(change.address())))
            .append('\n');
      }
      entries.add(
          entry
              + (shown < group.getValue().size()
                  ? "  - and " + (group.getValue().size() - shown) + " more\n"
                  : ""));
    }
    list(entries, ROOM_FOR_LOSSES);
  }

  private void topic(Remarks.Topic topic, SequencedSet<Remarks.Remark> remarks) {
    text.append("#### ").append(topic.title()).append(" (").append(remarks.size()).append(")\n\n");
    list(
        remarks.stream()
            .map(remark ->
                remark.detail().isEmpty()
                    ? "- " + Markdown.code(remark.heading()) + "\n"
                    : "\n"
                        + Markdown.fenced(
                                "text",
                                Markdown.shorten(remark.heading(), width * LONGEST_DETAIL / 4)
                                    + "\n\n"
                                    + Markdown.shorten(remark.detail(), width * LONGEST_DETAIL))
                            .stripTrailing()
                        + "\n")
            .toList(),
        ROOM_FOR_A_TOPIC);
  }

  private void list(List<String> entries, int room) {
    int free = width * room;
    int taken = 0;
    for (; taken < entries.size() && Markdown.size(entries.get(taken)) <= free; taken++) {
      free -= Markdown.size(entries.get(taken));
      text.append(entries.get(taken));
    }
    if (taken < entries.size()) {
      text.append("\nFor lack of room, ")
          .append(entries.size() - taken)
          .append(" more are left out.\n");
    }
    text.append(entries.isEmpty() ? "" : "\n");
  }
}
