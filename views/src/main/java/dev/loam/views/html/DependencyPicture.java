package dev.loam.views.html;

import static java.util.Objects.requireNonNull;

import dev.loam.model.address.ConfigResource;
import dev.loam.model.explain.Explanation;
import dev.loam.views.review.Gravity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Draws what changes in columns, with each box to the right of those that it waits for. */
final class DependencyPicture {
  private static final int MOST_BOXES = 60;
  private static final int LONGEST_LABEL = 30;
  private static final int WIDTH = 230;
  private static final int HEIGHT = 28;
  private static final int COLUMN = WIDTH + 44;
  private static final int ROW = HEIGHT + 10;

  private static final class Box {
    final String name;
    final List<Explanation> changes = new ArrayList<>();
    final Set<Box> awaited = new LinkedHashSet<>();
    int links;
    int column = -1;
    int row;

    Box(String name) {
      this.name = name;
    }
  }

  private DependencyPicture() {}

  static void write(
      Html html, Rows rows, SequencedMap<ConfigResource, List<ConfigResource>> dependencies) {
    if (dependencies.values().stream().allMatch(List::isEmpty)) {
      return;
    }
    boolean byModule =
        dependencies.size() > MOST_BOXES
            && dependencies.keySet().stream().map(ConfigResource::module).distinct().count() > 1;
    List<Box> all =
        boxes(
            rows,
            dependencies,
            block ->
                !byModule
                    ? block.toString()
                    : block.module().isRoot() ? "Root module" : block.module().toString());
    Set<Box> chosen =
        all.stream()
            .sorted(Comparator.comparingInt(box -> -box.links))
            .limit(MOST_BOXES)
            .collect(Collectors.toSet());
    List<Box> boxes = all.stream().filter(chosen::contains).toList();
    Map<Integer, Integer> heights = new HashMap<>();
    for (Box box : boxes) {
      box.column = 1 + box.awaited.stream().mapToInt(other -> other.column).max().orElse(-1);
    }
    // Boxes go in the order of those that they wait for, so that few arrows cross.
    boxes.stream()
        .collect(Collectors.groupingBy(box -> box.column, TreeMap::new, Collectors.toList()))
        .forEach((column, members) ->
            members.stream()
                .sorted(
                    Comparator.comparingDouble(box ->
                        box.awaited.stream().mapToInt(other -> other.row).average().orElse(0)))
                .toList()
                .forEach(box -> box.row = heights.merge(column, 1, Integer::sum) - 1));
    html.add(
        "<section id=\"picture\"><h2>Dependencies</h2><p class=\"quiet\">Each box is a {}, and each"
            + " arrow leads to one that waits for it.",
        byModule ? "module" : "resource");
    if (all.size() > boxes.size()) {
      html.add(
          " These are the {} best connected of {}; every change below lists its own.",
          boxes.size(),
          all.size());
    }
    html.add(
        "</p><div class=\"scroll\" tabindex=\"0\"><svg role=\"img\" aria-label=\"Dependencies\""
            + " width=\"{}\" height=\"{}\"><marker id=\"tip\" markerWidth=\"7\" markerHeight=\"6\""
            + " refX=\"7\" refY=\"3\" orient=\"auto\"><path d=\"M0 0L7 3L0 6z\"/></marker>",
        heights.size() * COLUMN - (COLUMN - WIDTH) + 2,
        Collections.max(heights.values()) * ROW);
    boxes.forEach(box ->
        box.awaited.stream().filter(chosen::contains).forEach(other -> arrow(html, other, box)));
    boxes.forEach(box -> draw(html, rows, box));
    html.add("</svg></div></section>\n");
  }

  private static List<Box> boxes(
      Rows rows,
      SequencedMap<ConfigResource, List<ConfigResource>> dependencies,
      Function<ConfigResource, String> name) {
    Map<String, Box> boxes = new LinkedHashMap<>();
    dependencies
        .keySet()
        .forEach(block ->
            boxes.computeIfAbsent(name.apply(block), Box::new).changes.addAll(rows.in(block)));
    dependencies.forEach((block, awaited) -> {
      Box box = requireNonNull(boxes.get(name.apply(block)));
      for (ConfigResource each : awaited) {
        if (boxes.get(name.apply(each)) instanceof Box other
            && !other.equals(box)
            && box.awaited.add(other)) {
          box.links++;
          other.links++;
        }
      }
    });
    return List.copyOf(boxes.values());
  }

  private static void arrow(Html html, Box from, Box to) {
    int x = from.column * COLUMN + WIDTH + 1;
    int y = from.row * ROW + HEIGHT / 2 + 1;
    int endX = to.column * COLUMN + 1;
    int endY = to.row * ROW + HEIGHT / 2 + 1;
    // One that skips columns sags into the gap between rows, rather than hide behind their boxes.
    int sag = Math.abs(to.column - from.column) > 1 ? ROW * 2 / 3 : 0;
    arrow(html, x, y, endX, endY, sag);
  }

  static void arrow(Html html, int x, int y, int endX, int endY, int sag) {
    html.add(
        "<path class=\"arrow\" d=\"M{} {}C{} {} {} {} {} {}\"/>",
        x,
        y,
        x + 26,
        y + sag,
        endX - 26,
        endY + sag,
        endX,
        endY);
  }

  private static void draw(Html html, Rows rows, Box box) {
    Explanation gravest =
        Collections.min(box.changes, Comparator.comparing(each -> Gravity.of(each.change())));
    String label =
        box.name.replaceFirst("^module\\.(?=.*\\.)", "")
            + (box.changes.size() > 1 ? " ×" + box.changes.size() : "");
    int length = label.codePointCount(0, label.length());
    int x = box.column * COLUMN + 1;
    int y = box.row * ROW + 1;
    html.add(
        "<a href=\"#c{}\" class=\"{}\"><title>{}</title><rect x=\"{}\" y=\"{}\" width=\"{}\""
            + " height=\"{}\" rx=\"5\"/><text x=\"{}\" y=\"{}\">{}</text></a>",
        rows.number(gravest),
        Rows.action(gravest.change()),
        box.name,
        x,
        y,
        WIDTH,
        HEIGHT,
        x + 7,
        y + 18,
        length <= LONGEST_LABEL
            ? label
            : "…" + label.substring(label.offsetByCodePoints(0, length - LONGEST_LABEL + 1)));
  }
}
