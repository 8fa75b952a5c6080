package dev.loam.views.html;

import dev.loam.model.explain.Explanation;
import dev.loam.views.cause.CauseText;
import dev.loam.views.review.Gravity;
import dev.loam.views.review.Remarks;
import dev.loam.views.review.RootReview;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The top of a page: what is destroyed, and then all that is said besides the diffs. */
final class PageSummary {
  private static final int MOST_UNFOLDED = 20;

  /** A change, with the number of its row and its name on the page. */
  record Entry(Explanation explanation, int row, String name) {}

  private final Html html;
  private final List<Entry> losses;
  private final Remarks remarks;

  PageSummary(Html html, List<Entry> changes, Remarks remarks) {
    this.html = html;
    this.remarks = remarks;
    losses =
        changes.stream()
            .filter(each -> each.explanation().change().action().deletes())
            .sorted(Comparator.comparing(each -> Gravity.of(each.explanation().change())))
            .toList();
  }

  static List<Entry> entries(RootReview root, Rows rows) {
    return rows.all().stream()
        .map(each -> new Entry(each, rows.number(each), root.qualify(each.change().address())))
        .toList();
  }

  /** Links to the sections, with their counts, so that none is missed below the fold. */
  void contents(int changes, int drifted) {
    html.add("<nav aria-label=\"Contents\">");
    if (!losses.isEmpty()) {
      link("losses", "destroy", "Destroyed or replaced", losses.size());
    }
    remarks
        .topics()
        .forEach((topic, all) ->
            link(
                id(topic),
                topic.isGrave() ? "destroy" : topic == Remarks.Topic.WARNINGS ? "update" : "",
                topic.title(),
                all.size()));
    if (drifted > 0) {
      link("drift", "update", "Changed outside loam", drifted);
    }
    if (changes > 0) {
      link("changes", "", "Changes", changes);
    }
    html.add("</nav>");
  }

  private void link(String id, String style, String title, int count) {
    html.add("<a href=\"#{}\" class=\"{}\">{} <b>{}</b></a>", id, style, title, count);
  }

  private static String id(Remarks.Topic topic) {
    return topic.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  void write() {
    if (!losses.isEmpty()) {
      html.add(
          "<section id=\"losses\" class=\"grave\"><h2>Destroyed or replaced, by root cause</h2>");
      folded(
          CauseText.byRoot(losses, Entry::explanation),
          group -> {
            html.add("<h3>{}</h3><div class=\"names\">", CauseText.root(group.getKey()));
            folded(
                group.getValue(),
                each -> {
                  String word = Gravity.of(each.explanation().change()).word();
                  html.add(
                      "<a href=\"#c{}\"><b class=\"{}\">{}</b> {}</a> ",
                      each.row(),
                      word,
                      word,
                      each.name());
                });
            html.add("</div>");
          });
      html.add("</section>\n");
    }
    remarks
        .topics()
        .forEach((topic, all) -> {
          html.add(
              "<section id=\"{}\" class=\"{}\"><h2>{}</h2>",
              id(topic),
              topic.isGrave() ? "grave" : "",
              topic.title());
          folded(
              List.copyOf(all),
              remark -> {
                if (remark.detail().isEmpty()) {
                  html.add("<p><code>{}</code></p>", remark.heading());
                } else {
                  html.add("<h3>{}</h3><pre>{}</pre>", remark.heading(), remark.detail());
                }
              });
          html.add("</section>\n");
        });
  }

  private <T> void folded(List<T> all, Consumer<T> writer) {
    all.stream().limit(MOST_UNFOLDED).forEach(writer);
    if (all.size() > MOST_UNFOLDED) {
      html.add("<details><summary>and {} more</summary>", all.size() - MOST_UNFOLDED);
      all.stream().skip(MOST_UNFOLDED).forEach(writer);
      html.add("</details>");
    }
  }
}
