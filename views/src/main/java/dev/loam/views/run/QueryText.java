package dev.loam.views.run;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.event.QueryEvent;
import dev.loam.views.terminal.Terminal;
import dev.loam.views.terminal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A query's results as a table for each list. Past a thousand rows, they are printed in batches.
 */
final class QueryText {
  private static final int BATCH = 1000;

  private record Row(String identity, String name) {}

  private final Terminal terminal;
  private final SortedMap<InstanceAddress, List<Row>> waiting = new TreeMap<>();
  private final SortedSet<InstanceAddress> empty = new TreeSet<>();
  private int rows;

  QueryText(Terminal terminal) {
    this.terminal = terminal;
  }

  synchronized void on(QueryEvent event) {
    if (event instanceof QueryEvent.Found found) {
      waiting
          .computeIfAbsent(found.list(), _ -> new ArrayList<>())
          .add(new Row(Wording.identity(found.identity()), found.displayName()));
      if (++rows == BATCH) {
        flush();
      }
    } else if (event instanceof QueryEvent.Ended ended && ended.total() == 0) {
      empty.add(ended.list());
    }
  }

  synchronized void finish() {
    flush();
    if (!empty.isEmpty()) {
      terminal.paragraphs("Warning: list block(s) " + empty + " returned 0 results.\n");
      empty.clear();
    }
  }

  private void flush() {
    waiting.forEach((list, found) -> {
      int width = found.stream().mapToInt(row -> row.identity().length()).max().orElse(0);
      Text text = terminal.text();
      found.forEach(row ->
          text.add(list + "   " + row.identity())
              .spaces(width - row.identity().length() + 3)
              .line(row.name()));
      terminal.print(text.line(""));
    });
    waiting.clear();
    rows = 0;
  }
}
