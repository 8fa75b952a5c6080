package dev.loam.views.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.model.Product;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Marks;
import dev.loam.values.codec.Hashes;
import dev.loam.views.review.Remarks;
import dev.loam.views.review.RootReview;
import dev.loam.views.text.ChangeText;
import dev.loam.views.text.Totals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page itself. It reads well without its script, which only adds searching. */
public final class PlanPage {

  private final Html html = new Html();
  private final Secrets secrets;
  private final List<Review> reviews;
  private final Rows rows;
  private final @Nullable ReportedApply outcome;

  private PlanPage(List<Review> reviews, @Nullable ReportedApply outcome, Secrets secrets) {
    this.reviews = reviews;
    this.outcome = outcome;
    this.secrets = secrets;
    rows = new Rows(reviews);
  }

  /** {@code reviews} has one for each round or retry. Without an outcome, it is about a plan. */
  public static byte[] render(
      List<Review> reviews, @Nullable ReportedApply outcome, Schemas schemas, Secrets secrets) {
    return new PlanPage(reviews, outcome, secrets).write(schemas).getBytes(UTF_8);
  }

  /** Starts a page. */
  static void open(Html html, String title) {
    String style = resource("page.css");
    String script = resource("page.js");
    html.add(
            "<!DOCTYPE html>\n"
                + "<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\""
                + " content=\"width=device-width\">\n")
        .add(
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src"
                + " '{}'; script-src '{}'\">\n",
            hash(style),
            hash(script))
        .add("<title>loam {}</title><style>", title)
        .add(style)
        .add("</style></head><body>\n");
  }

  static String close(Html html) {
    return html.add("<script>")
        .add(resource("page.js"))
        .add("</script></body></html>\n")
        .toString();
  }

  private String write(Schemas schemas) {
    open(html, outcome == null ? "plan" : "apply");
    SequencedMap<ConfigResource, List<ConfigResource>> dependencies = new LinkedHashMap<>();
    reviews.forEach(review -> review.dependencies().forEach(dependencies::putIfAbsent));
    List<RootReview> rounds =
        reviews.stream().map(review -> RootReview.alone(review, schemas)).toList();
    Plan plan = reviews.getFirst().plan();
    Remarks remarks = new Remarks(secrets);
    if (outcome == null) {
      remarks.addPlanned(rounds.getFirst());
      html.add("<header><h1>{}</h1>", remarks.headline(List.of(plan), false));
    } else {
      remarks.addApplied(rounds, outcome.checks(), outcome.diagnostics());
      html.add(
          "<header><h1>{} {}</h1>",
          outcome.succeeded() ? "Applied:" : "The apply did not finish. Done:",
          Totals.of(outcome.account()).done());
    }
    html.add(
        "<p class=\"quiet\">Planned by loam {} at {}{}</p>",
        Product.VERSION,
        plan.timestamp(),
        ChangeText.limits(plan));
    PageSummary summary =
        new PageSummary(html, PageSummary.entries(rounds.getFirst(), rows), remarks);
    summary.contents(rows.all().size(), plan.drift().size());
    html.add("</header>\n");
    summary.write();
    block(html, "drift", "Changed outside loam", drift(rounds.getFirst(), secrets));
    if (outcome != null) {
      TimelineChart.write(html, rows, outcome.timings());
    }
    DependencyPicture.write(html, rows, dependencies);
    if (!rows.all().isEmpty()) {
      new ChangeList(html, rows, schemas, secrets, dependencies, outcome).write();
    }
    ActionList.write(html, "actions", rows, reviews, outcome, schemas, secrets);
    block(
        html,
        "outputs",
        "Changes to outputs",
        reviews.stream()
            .map(review -> ChangeText.plainOutputs(review.plan(), secrets))
            .collect(Collectors.joining()));
    if (outcome != null) {
      block(
          html,
          "values",
          "Outputs",
          outcome.outputs().entrySet().stream()
              .map(each ->
                  each.getKey()
                      + " = "
                      + secrets.markCopies(
                          each.getValue()
                              .value()
                              .withMarks(Marks.of(each.getValue().sensitive(), false)))
                      + "\n")
              .collect(Collectors.joining()));
    }
    return close(html);
  }

  static String drift(RootReview root, Secrets secrets) {
    return root.plan().drift().stream()
        .map(drift -> ChangeText.plainDrift(drift, root.schemas(), secrets))
        .collect(Collectors.joining("\n"));
  }

  static void block(Html html, String id, String title, String text) {
    if (!text.isEmpty()) {
      html.add("<section id=\"{}\"><h2>{}</h2>", id, title);
      ChangeList.diff(html, text);
      html.add("</section>\n");
    }
  }

  /** A browser hashes the text after it has made every line end a line feed. */
  private static String resource(String name) {
    try (InputStream in = requireNonNull(PlanPage.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String text) {
    return "sha256-" + Base64.getEncoder().encodeToString(Hashes.sha256(text.getBytes(UTF_8)));
  }
}
