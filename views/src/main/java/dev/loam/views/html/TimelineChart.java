package dev.loam.views.html;

import dev.loam.model.event.Event;
import dev.loam.model.event.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A bar for each operation of an apply, with the critical path marked. */
final class TimelineChart {
  private static final int MOST_BARS = 300;
  private static final int UNITS = 1000;

  private TimelineChart() {}

  static void write(Html html, Rows rows, List<Timing> timings) {
    if (timings.isEmpty()) {
      return;
    }
    Instant start = timings.getFirst().start();
    Duration whole =
        Duration.between(start, Collections.max(timings, Comparator.comparing(Timing::end)).end());
    List<Timing> shown =
        timings.stream()
            .sorted(
                Comparator.comparing(Timing::succeeded)
                    .thenComparing(timing -> !timing.critical())
                    .thenComparing(TimelineChart::length, Comparator.reverseOrder()))
            .limit(MOST_BARS)
            .sorted(Comparator.comparing(Timing::start))
            .toList();
    html.add(
        "<section id=\"timeline\"><h2>Timeline</h2><p class=\"quiet\">{} operations in {}. ◆ marks"
            + " the critical path: the chain of operations, each waiting for the one before, that"
            + " ended last.",
        timings.size(),
        seconds(whole));
    if (shown.size() < timings.size()) {
      html.add(
          " Shown are {} of them: failures, then the critical path, then the longest.",
          shown.size());
    }
    html.add("</p><div class=\"scroll\" tabindex=\"0\"><table>");
    for (Timing timing : shown) {
      long from = Math.min(UNITS - 3, scale(Duration.between(start, timing.start()), whole));
      html.add(
          "<tr class=\"{}\"><td>{} <a href=\"#{}\">{}</a></td><td>{}</td><td><svg viewBox=\"0 0 {}"
              + " 10\" preserveAspectRatio=\"none\"><rect x=\"{}\" width=\"{}\""
              + " height=\"10\"/></svg></td><td>{}</td></tr>\n",
          (timing.critical() ? "critical" : "") + (timing.succeeded() ? "" : " failed"),
          timing.critical() ? "◆" : "\u2007",
          timing.operation() == Event.Operation.INVOKE
              ? "actions"
              : "c" + rows.number(timing.address()),
          timing.address(),
          timing.operation().name().toLowerCase(Locale.ROOT)
              + (timing.succeeded() ? "" : " failed"),
          UNITS,
          from,
          Math.max(3, scale(length(timing), whole)),
          seconds(length(timing)));
    }
    html.add("</table></div></section>\n");
  }

  private static Duration length(Timing timing) {
    return Duration.between(timing.start(), timing.end());
  }

  private static long scale(Duration part, Duration whole) {
    return Math.round((double) part.toNanos() * UNITS / Math.max(1, whole.toNanos()));
  }

  private static String seconds(Duration duration) {
    return String.format(Locale.ROOT, "%.2f s", duration.toMillis() / 1000.0);
  }
}
