package dev.loam.views.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Product;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.schema.Schemas;
import dev.loam.views.cause.CauseText;
import dev.loam.views.text.ChangeText;
import dev.loam.views.text.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One page about the plans of all an estate's roots. */
public final class EstatePage {
  /**
   * One root's part of the page.
   *
   * @param upstreams the roots that it waits for, which come before it
   * @param notes sentences about what it reads as stored
   */
  public record Root(
      String name, List<String> upstreams, Review review, Schemas schemas, List<String> notes) {}

  private static final int MOST_LISTED = 20;

  private EstatePage() {}

  /** {@code unplanned} names the roots that failed, or were held back. */
  public static byte[] render(List<Root> roots, List<String> unplanned, Secrets secrets) {
    Html html = new Html();
    PlanPage.open(html, "plan");
    List<Plan> plans = roots.stream().map(root -> root.review().plan()).toList();
    long changing = plans.stream().filter(Plan::applyable).count();
    html.add(
        "<header><h1>{}</h1><p class=\"quiet\">{} of {} roots have changes. Planned by loam {}</p>",
        !unplanned.isEmpty()
            ? "Planning failed; this is only a part"
            : changing == 0
                ? "No changes"
                : "Plan: "
                    + plans.stream().map(Totals::of).reduce(Totals::plus).orElseThrow().planned(),
        changing,
        roots.size(),
        Product.VERSION);
    if (!unplanned.isEmpty()) {
      html.add("<p class=\"destroy\">Failed, or held back: {}</p>", String.join(", ", unplanned));
    }
    html.add("</header>\n");
    RootPicture.write(html, roots);
    List<Rows> rows = new ArrayList<>();
    List<Explanation> all = new ArrayList<>();
    for (Root root : roots) {
      rows.add(new Rows(List.of(root.review()), all.size()));
      all.addAll(rows.getLast().all());
    }
    replacements(html, roots, rows);
    ChangeList.open(html, all);
    for (int i = 0; i < roots.size(); i++) {
      Root root = roots.get(i);
      Plan plan = root.review().plan();
      html.add("<section id=\"r{}\"><h2>{} <small>{}</small></h2>", i, root.name(), summary(plan));
      root.notes().forEach(note -> html.add("<p class=\"quiet\">{}</p>", note));
      new ChangeList(html, rows.get(i), root.schemas(), secrets, root.review().dependencies(), null)
          .groups(all.size());
      block(
          html,
          "Deferred to a later round",
          plan.deferred().stream().map(Deferral::line).collect(Collectors.joining("\n")));
      ActionList.write(
          html, "actions" + i, rows.get(i), List.of(root.review()), null, root.schemas(), secrets);
      block(html, "Outputs", ChangeText.plainOutputs(plan, secrets));
      block(
          html,
          "Changed outside loam",
          plan.drift().stream()
              .map(drift -> ChangeText.plainDrift(drift, root.schemas(), secrets))
              .collect(Collectors.joining("\n")));
      UnfinishedCreates.warning(plan)
          .forEach(warning -> block(html, warning.summary(), warning.detail()));
      html.add("</section>\n");
    }
    return PlanPage.close(html.add("</section>\n")).getBytes(UTF_8);
  }

  static String summary(Plan plan) {
    return plan.errored()
        ? "failed"
        : !plan.shownChanges().isEmpty()
            ? Totals.of(plan).inWords()
            : plan.applyable()
                ? "only its state changes"
                : plan.deferred().isEmpty() ? "no changes" : "deferred";
  }

  private static void replacements(Html html, List<Root> roots, List<Rows> rows) {
    Map<Explanation.Root, List<Runnable>> byCause = new LinkedHashMap<>();
    for (int i = 0; i < roots.size(); i++) {
      String name = roots.get(i).name();
      Rows own = rows.get(i);
      own.all().stream()
          .filter(each -> each.change().action().isReplace())
          .forEach(each ->
              byCause
                  .computeIfAbsent(each.root(), _ -> new ArrayList<>())
                  .add(() ->
                      html.add(
                          "<a href=\"#c{}\">{}: {}</a> ",
                          own.number(each),
                          name,
                          each.change().address())));
    }
    if (!byCause.isEmpty()) {
      html.add("<section id=\"replacements\"><h2>Replacements, by root cause</h2><dl>");
      byCause.entrySet().stream()
          .sorted(Comparator.comparingInt(each -> -each.getValue().size()))
          .limit(MOST_LISTED)
          .forEach(each -> {
            html.add("<dt>{}</dt><dd>", CauseText.root(each.getKey()));
            each.getValue().stream().limit(MOST_LISTED).forEach(Runnable::run);
            html.add(
                "{}</dd>",
                each.getValue().size() > MOST_LISTED
                    ? "and " + (each.getValue().size() - MOST_LISTED) + " more"
                    : "");
          });
      html.add(
          "</dl>{}</section>\n",
          byCause.size() > MOST_LISTED
              ? "and " + (byCause.size() - MOST_LISTED) + " more causes"
              : "");
    }
  }

  private static void block(Html html, String title, String text) {
    if (!text.isEmpty()) {
      html.add("<h3>{}</h3>", title);
      ChangeList.diff(html, text);
    }
  }
}
