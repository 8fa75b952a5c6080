package dev.loam.views.run;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.views.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Says which roots are at work: in lines that are redrawn on a terminal, and now and then
 * elsewhere.
 */
final class RootLines implements AutoCloseable {
  private static final int MOST_LINES = 12;
  private static final Duration REDRAW = Duration.ofMillis(200);
  private static final Duration REMINDER = Duration.ofSeconds(30);

  /** One piece of work. */
  static final class Line implements Listener {
    private final String label;
    private final long started = System.nanoTime();
    private final Set<ObjectAddress> running = new LinkedHashSet<>();
    private int finished;

    private Line(String label) {
      this.label = label;
    }

    @Override
    public synchronized void on(Event event) {
      switch (event) {
        case Event.Started _ -> running.add(event.address());
        case Event.Finished _, Event.Failed _ ->
            finished += running.remove(event.address()) ? 1 : 0;
        default -> {}
      }
    }

    private synchronized String text() {
      return "%s [%s, %d done]%s%s"
          .formatted(
              label,
              Wording.duration(Duration.ofNanos(System.nanoTime() - started)),
              finished,
              running.isEmpty() ? "" : " " + running.iterator().next(),
              running.size() > 1 ? " and " + (running.size() - 1) + " more" : "");
    }
  }

  private final Terminal terminal;
  private final boolean interactive;
  private final List<Line> lines = new ArrayList<>();
  private boolean started;
  private boolean closed;

  RootLines(Terminal terminal, boolean interactive) {
    this.terminal = terminal;
    this.interactive = interactive;
  }

  synchronized Line add(String label) {
    lines.add(new Line(label));
    if (!started && !terminal.preferences().concise()) {
      started = true;
      Thread.ofPlatform().daemon().name("roots").start(this::run);
    }
    return lines.getLast();
  }

  synchronized void remove(Line line) {
    lines.remove(line);
    if (interactive && lines.isEmpty()) {
      terminal.status(List.of());
    }
  }

  private synchronized void run() {
    try {
      while (!closed) {
        TimeUnit.MILLISECONDS.timedWait(this, (interactive ? REDRAW : REMINDER).toMillis());
        if (interactive && !lines.isEmpty()) {
          terminal.status(
              Stream.concat(
                      lines.stream().limit(MOST_LINES).map(Line::text),
                      lines.size() > MOST_LINES
                          ? Stream.of("and " + (lines.size() - MOST_LINES) + " more roots")
                          : Stream.empty())
                  .toList());
        } else if (!lines.isEmpty()) {
          // CI systems end a job that is silent for long.
          synchronized (terminal) {
            lines.forEach(line -> terminal.println("Still at work: " + line.text()));
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
