package dev.loam.views.html;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.views.cause.CauseText;
import dev.loam.views.review.Gravity;
import dev.loam.views.text.ChangeText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The changes, grouped by module, each with its diff and its causes. */
final class ChangeList {
  private static final int MOST_OPEN = 8;
  private static final int MOST_LINKS = 10;
  private static final Pattern SYMBOL = Pattern.compile(" *(-/\\+|\\+/-|[-+~#]) ");

  private static final Comparator<Explanation> GRAVEST_FIRST =
      Comparator.comparing(each -> Gravity.of(each.change()));

  private record Status(String word, String note) {}

  private final Html html;
  private final Rows rows;
  private final Schemas schemas;
  private final Secrets secrets;
  private final Map<ConfigResource, List<ConfigResource>> dependencies;
  private final Map<ObjectAddress, Status> statuses = new HashMap<>();

  ChangeList(
      Html html,
      Rows rows,
      Schemas schemas,
      Secrets secrets,
      Map<ConfigResource, List<ConfigResource>> dependencies,
      @Nullable ReportedApply outcome) {
    this.html = html;
    this.rows = rows;
    this.schemas = schemas;
    this.secrets = secrets;
    this.dependencies = dependencies;
    if (outcome != null) {
      rows.all().forEach(each -> statuses.put(each.change().address(), new Status("done", "")));
      outcome
          .account()
          .notAttempted()
          .forEach(held ->
              statuses.put(
                  rows.rowOf(held.address()),
                  new Status(
                      "waiting",
                      "Not attempted: "
                          + (held.cause() == null
                              ? "the run was stopped."
                              : "held back by " + held.cause() + "."))));
      outcome
          .account()
          .failed()
          .forEach(step ->
              statuses.put(
                  rows.rowOf(step.address()),
                  step.outcomeUnknown()
                      ? new Status(
                          "unknown", "The provider gave no answer, so this may have happened.")
                      : new Status("failed", "")));
    }
  }

  void write() {
    open(html, rows.all());
    groups(rows.all().size());
    html.add("</section>\n");
  }

  /** Starts the section, with the tools for searching it. */
  static void open(Html html, List<Explanation> all) {
    html.add(
        "<section id=\"changes\"><h2>Changes</h2><div id=\"tools\" hidden><input id=\"search\""
            + " type=\"search\" placeholder=\"Search addresses, values and causes\""
            + " aria-label=\"Search\">");
    all.stream()
        .sorted(GRAVEST_FIRST)
        .collect(
            Collectors.groupingBy(
                each -> Rows.action(each.change()), LinkedHashMap::new, Collectors.counting()))
        .forEach((action, count) ->
            html.add(
                "<button class=\"{}\" data-action=\"{}\" aria-pressed=\"false\">{} {}</button>",
                action,
                action,
                action,
                count));
    html.add("<output id=\"found\" aria-live=\"polite\"></output></div>\n");
  }

  /** {@code total} is the number of changes on the page. */
  void groups(int total) {
    rows.all().stream()
        .sorted(Comparator.comparing(each -> !each.change().action().deletes()))
        .collect(
            Collectors.groupingBy(
                each -> each.change().address().resource().module(),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach((module, members) -> {
          html.add(
              "<details class=\"module\" open><summary>{} <small>{}</small></summary>\n",
              module.isRoot() ? "Root module" : module,
              members.size());
          members.forEach(each -> row(each, total <= MOST_OPEN));
          html.add("</details>\n");
        });
  }

  private void row(Explanation explanation, boolean open) {
    ResourceChange change = explanation.change();
    String action = Rows.action(change);
    Status status = statuses.get(change.address());
    html.add(
        "<details class=\"change\" id=\"c{}\" data-action=\"{}\"{}><summary><b class=\"{}\">{}</b>"
            + " <code>{}</code>",
        rows.number(explanation),
        action,
        open ? " open" : "",
        action,
        action,
        change.address());
    if (status != null) {
      html.add(
          " <i class=\"{}\">{}</i>",
          status.word(),
          status.word().equals("waiting") ? "not attempted" : status.word());
    }
    html.add("</summary><div class=\"body\">");
    diff(html, ChangeText.plain(change, schemas, secrets));
    html.add("<div>");
    if (status != null && !status.note().isEmpty()) {
      html.add("<p>{}</p>", status.note());
    }
    html.add("<ol>");
    explanation
        .steps()
        .forEach(step ->
            html.add("<li>{}<small>{}</small></li>", step.text(), CauseText.place(step.range())));
    html.add(
        explanation.whole()
            ? "</ol>"
            : "<li>…and further steps, which <code>loam why</code> lists</li></ol>");
    html.add("<p><strong>Root cause:</strong> {}</p>", CauseText.root(explanation.root()));
    explanation
        .others()
        .forEach(
            other -> html.add("<p><strong>And:</strong> {}</p>", CauseText.root(other.root())));
    links(dependencies.getOrDefault(change.address().resource().config(), List.of()));
    html.add("</div></div></details>\n");
  }

  private void links(List<ConfigResource> blocks) {
    if (!blocks.isEmpty()) {
      html.add("<p><strong>Depends on:</strong>");
      blocks.stream()
          .limit(MOST_LINKS)
          .forEach(block ->
              html.add(" <a href=\"#c{}\">{}</a>", rows.number(rows.in(block).getFirst()), block));
      html.add(blocks.size() > MOST_LINKS ? " and more</p>" : "</p>");
    }
  }

  static void diff(Html html, String text) {
    html.add("<pre>");
    text.lines()
        .forEach(line -> {
          Matcher symbol = SYMBOL.matcher(line);
          String style =
              !symbol.lookingAt()
                  ? null
                  : switch (symbol.group(1)) {
                    case "+" -> "create";
                    case "-" -> "destroy";
                    case "~" -> "update";
                    case "#" -> "quiet";
                    default -> "replace";
                  };
          if (style == null) {
            html.add("{}\n", line);
          } else {
            html.add("<span class=\"{}\">{}</span>\n", style, line);
          }
        });
    html.add("</pre>");
  }
}
