package dev.loam.views.html;

import static java.util.Objects.requireNonNull;

import dev.loam.model.plan.Plan;
import dev.loam.views.review.RootReview;
import dev.loam.views.text.Totals;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws an estate's roots in columns, each to the right of those that it waits for. */
final class RootPicture {
  private static final int LONGEST_LABEL = 30;
  private static final int WIDTH = 250;
  private static final int HEIGHT = 44;
  private static final int COLUMN = WIDTH + 44;
  private static final int ROW = HEIGHT + 10;

  private record Spot(int column, int row) {
    int x() {
      return column * COLUMN + 1;
    }

    int y() {
      return row * ROW + 1;
    }
  }

  private RootPicture() {}

  static void write(Html html, List<RootReview> roots) {
    Map<String, Spot> spots = new HashMap<>();
    Map<Integer, Integer> heights = new HashMap<>(Map.of(0, 0));
    for (RootReview root : roots) {
      int column = 1 + upstreams(root, spots).mapToInt(Spot::column).max().orElse(-1);
      spots.put(root.name(), new Spot(column, heights.merge(column, 1, Integer::sum) - 1));
    }
    html.add(
        "<section id=\"picture\"><h2>Roots</h2><p class=\"quiet\">Each arrow leads to a root that"
            + " waits for the other.</p><div class=\"scroll\" tabindex=\"0\"><svg role=\"img\""
            + " aria-label=\"Roots\" width=\"{}\" height=\"{}\"><marker id=\"tip\""
            + " markerWidth=\"7\" markerHeight=\"6\" refX=\"7\" refY=\"3\" orient=\"auto\"><path"
            + " d=\"M0 0L7 3L0 6z\"/></marker>",
        heights.size() * COLUMN - (COLUMN - WIDTH) + 2,
        Collections.max(heights.values()) * ROW + HEIGHT / 2);
    for (RootReview root : roots) {
      Spot to = requireNonNull(spots.get(root.name()));
      upstreams(root, spots)
          .forEach(from ->
              DependencyPicture.arrow(
                  html,
                  from.x() + WIDTH,
                  from.y() + HEIGHT / 2,
                  to.x(),
                  to.y() + HEIGHT / 2,
                  to.column() - from.column() > 1 ? ROW : 0));
    }
    for (int i = 0; i < roots.size(); i++) {
      box(html, i, roots.get(i), requireNonNull(spots.get(roots.get(i).name())));
    }
    html.add("</svg></div></section>\n");
  }

  private static Stream<Spot> upstreams(RootReview root, Map<String, Spot> spots) {
    return root.upstreams().stream().flatMap(name -> Stream.ofNullable(spots.get(name)));
  }

  private static void box(Html html, int number, RootReview root, Spot spot) {
    Plan plan = root.review().plan();
    Totals totals = Totals.of(plan);
    String name = root.name();
    int length = name.codePointCount(0, name.length());
    html.add(
        "<a href=\"#r{}\" class=\"{}\"><title>{}</title><rect x=\"{}\" y=\"{}\" width=\"{}\""
            + " height=\"{}\" rx=\"5\"/><text x=\"{}\" y=\"{}\">{}</text><text x=\"{}\""
            + " y=\"{}\">{}</text></a>",
        number,
        totals.destroyed() > 0 || plan.errored()
            ? "destroy"
            : totals.changed() > 0 ? "update" : totals.added() > 0 ? "create" : "quiet",
        name,
        spot.x(),
        spot.y(),
        WIDTH,
        HEIGHT,
        spot.x() + 7,
        spot.y() + 18,
        length <= LONGEST_LABEL
            ? name
            : "…" + name.substring(name.offsetByCodePoints(0, length - LONGEST_LABEL + 1)),
        spot.x() + 7,
        spot.y() + 35,
        Totals.summary(plan));
  }
}
