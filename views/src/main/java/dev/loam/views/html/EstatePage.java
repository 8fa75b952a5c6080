package dev.loam.views.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Product;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.views.review.Remarks;
import dev.loam.views.review.RootReview;
import dev.loam.views.text.ChangeText;
import dev.loam.views.text.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One page about the plans of all an estate's roots. */
public final class EstatePage {
  private EstatePage() {}

  /**
   * {@code unplanned} names the roots that failed, or were held back, and {@code diagnostics}
   * belong to no root's plan.
   */
  public static byte[] render(
      List<RootReview> roots,
      List<String> unplanned,
      List<Diagnostic> diagnostics,
      Secrets secrets) {
    Html html = new Html();
    PlanPage.open(html, "plan");
    List<Plan> plans = roots.stream().map(RootReview::plan).toList();
    Remarks remarks = new Remarks(secrets);
    remarks.addDiagnostics("", diagnostics);
    List<Rows> rows = new ArrayList<>();
    List<PageSummary.Entry> all = new ArrayList<>();
    for (RootReview root : roots) {
      remarks.addPlanned(root);
      rows.add(new Rows(List.of(root.review()), all.size()));
      all.addAll(PageSummary.entries(root, rows.getLast()));
    }
    html.add(
        "<header><h1>{}</h1><p class=\"quiet\">{} of {} roots have changes. Planned by loam {}</p>",
        remarks.headline(plans, !unplanned.isEmpty()),
        plans.stream().filter(Plan::applyable).count(),
        roots.size(),
        Product.VERSION);
    if (!unplanned.isEmpty()) {
      html.add("<p class=\"destroy\">Failed, or held back: {}</p>", String.join(", ", unplanned));
    }
    PageSummary summary = new PageSummary(html, all, remarks);
    summary.contents(all.size(), plans.stream().mapToInt(plan -> plan.drift().size()).sum());
    html.add("</header>\n");
    summary.write();
    PlanPage.block(
        html,
        "drift",
        "Changed outside loam",
        roots.stream()
            .filter(root -> !root.plan().drift().isEmpty())
            .map(root -> "In " + root.name() + ":\n" + PlanPage.drift(root, secrets))
            .collect(Collectors.joining("\n")));
    RootPicture.write(html, roots);
    ChangeList.open(html, all.stream().map(PageSummary.Entry::explanation).toList());
    for (int i = 0; i < roots.size(); i++) {
      RootReview root = roots.get(i);
      html.add(
          "<section id=\"r{}\"><h2>{} <small>{}{}</small></h2>",
          i,
          root.name(),
          Totals.summary(root.plan()),
          ChangeText.limits(root.plan()));
      new ChangeList(html, rows.get(i), root.schemas(), secrets, root.review().dependencies(), null)
          .groups(all.size());
      ActionList.write(
          html, "actions" + i, rows.get(i), List.of(root.review()), null, root.schemas(), secrets);
      PlanPage.block(
          html, "outputs" + i, "Changes to outputs", ChangeText.plainOutputs(root.plan(), secrets));
      html.add("</section>\n");
    }
    return PlanPage.close(html.add("</section>\n")).getBytes(UTF_8);
  }
}
