package dev.loam.views.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Product;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.Target;
import dev.loam.model.explain.Explanation;
import dev.loam.model.explain.Review;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.schema.Schemas;
import dev.loam.views.cause.CauseText;
import dev.loam.views.diagnostic.AlikeErrors;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.text.ChangeText;
import dev.loam.views.text.Totals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page itself. It reads well without its script, which only adds searching. */
public final class PlanPage {
  private static final int MOST_LISTED = 20;

  private final Html html = new Html();
  private final Secrets secrets;
  private final List<Review> reviews;
  private final Rows rows;
  private final @Nullable Outcome outcome;

  private PlanPage(List<Review> reviews, @Nullable Outcome outcome, Secrets secrets) {
    this.reviews = reviews;
    this.outcome = outcome;
    this.secrets = secrets;
    rows = new Rows(reviews);
  }

  /** {@code reviews} has one for each round or retry. Without an outcome, it is about a plan. */
  public static byte[] render(
      List<Review> reviews, @Nullable Outcome outcome, Schemas schemas, Secrets secrets) {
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
    header();
    if (outcome != null) {
      errors(outcome.errors());
      TimelineChart.write(html, rows, outcome.timings());
    }
    unsettled();
    replacements();
    deferred();
    DependencyPicture.write(html, rows, dependencies);
    if (!rows.all().isEmpty()) {
      new ChangeList(html, rows, schemas, secrets, dependencies, outcome).write();
    }
    ActionList.write(html, "actions", rows, reviews, outcome, schemas, secrets);
    block(
        "Outputs",
        reviews.stream()
            .map(review -> ChangeText.plainOutputs(review.plan(), secrets))
            .collect(Collectors.joining()));
    block(
        "Changed outside loam",
        reviews.getFirst().plan().drift().stream()
            .map(drift -> ChangeText.plainDrift(drift, schemas, secrets))
            .collect(Collectors.joining("\n")));
    return close(html);
  }

  private void header() {
    Plan plan = reviews.getFirst().plan();
    if (outcome == null) {
      html.add(
          "<header><h1>{}</h1>",
          plan.errored()
              ? "Planning failed; this is only a part"
              : plan.applyable() ? "Plan: " + Totals.of(plan).planned() : "No changes");
    } else {
      html.add(
          "<header><h1>{} {}</h1>",
          outcome.succeeded() ? "Applied:" : "The apply did not finish. Done:",
          Totals.of(outcome.account()).done());
    }
    html.add(
        "<p class=\"quiet\">Planned by loam {} at {}{}</p></header>\n",
        Product.VERSION,
        plan.timestamp(),
        plan.targets().isEmpty()
            ? ""
            : (plan.targets().excluding() ? ", without " : ", limited to ")
                + plan.targets().addresses().stream()
                    .map(Target::toString)
                    .collect(Collectors.joining(", ")));
  }

  private void errors(List<Diagnostic> errors) {
    if (!errors.isEmpty()) {
      html.add("<section id=\"errors\"><h2>Errors</h2>");
      for (List<Diagnostic> group : AlikeErrors.group(errors)) {
        Diagnostic error = Shown.of(group.getFirst(), secrets);
        html.add(
            "<h3 class=\"destroy\">{}<small>{}</small></h3><pre>{}\n\n{}</pre>",
            error.summary(),
            CauseText.place(error.range()),
            group.stream()
                .map(Diagnostic::address)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(", ")),
            error.detail());
      }
      html.add("</section>\n");
    }
  }

  private void unsettled() {
    for (Diagnostic found : UnfinishedCreates.warning(reviews.getLast().plan())) {
      Diagnostic warning = Shown.of(found, secrets);
      html.add(
          "<section id=\"unsettled\"><h2 class=\"destroy\">{}</h2><pre>{}</pre></section>\n",
          warning.summary(),
          warning.detail());
    }
  }

  private void replacements() {
    List<List<Explanation>> groups =
        CauseText.byRoot(
            rows.all().stream().filter(each -> each.change().action().isReplace()).toList());
    if (groups.isEmpty()) {
      return;
    }
    html.add("<section id=\"replacements\"><h2>Replacements, by root cause</h2><dl>");
    for (List<Explanation> group : groups.subList(0, Math.min(groups.size(), MOST_LISTED))) {
      html.add("<dt>{}</dt><dd>", CauseText.root(group.getFirst().root()));
      group.stream()
          .limit(MOST_LISTED)
          .forEach(each ->
              html.add("<a href=\"#c{}\">{}</a> ", rows.number(each), each.change().address()));
      html.add(
          "{}</dd>",
          group.size() > MOST_LISTED ? "and " + (group.size() - MOST_LISTED) + " more" : "");
    }
    html.add(
        "</dl>{}</section>\n",
        groups.size() > MOST_LISTED ? "and " + (groups.size() - MOST_LISTED) + " more causes" : "");
  }

  private void deferred() {
    block(
        "Deferred to a later round",
        reviews.getLast().plan().deferred().stream()
            .map(Deferral::line)
            .collect(Collectors.joining("\n")));
  }

  private void block(String title, String text) {
    if (!text.isEmpty()) {
      html.add("<section><h2>{}</h2>", title);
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
    try {
      return "sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
