package dev.loam.views.run;

import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Reports each running operation at a steady interval, from one thread for all of them. */
final class Heartbeat implements Listener, AutoCloseable {
  static final Duration INTERVAL = Duration.ofSeconds(10);

  private record Key(ObjectAddress address, Event.Operation operation) {}

  private record Beat(Event.Started operation, long startedNanos, long count) {}

  private final Duration interval;
  private final BiConsumer<Event.Started, Duration> report;

  /** The next beat of each operation. All wait equally long, so the first is always due first. */
  private final SequencedMap<Key, Beat> next = new LinkedHashMap<>();

  private boolean started;
  private boolean closed;

  Heartbeat(Duration interval, BiConsumer<Event.Started, Duration> report) {
    this.interval = interval;
    this.report = report;
  }

  @Override
  public synchronized void on(Event event) {
    switch (event) {
      case Event.Started begun when Wording.isTimed(begun.operation()) -> {
        next.putLast(
            new Key(begun.address(), begun.operation()), new Beat(begun, System.nanoTime(), 1));
        if (!started) {
          Thread.ofPlatform().daemon().name("heartbeat").start(this::run);
        }
        started = true;
      }
      case Event.Finished finished ->
          next.remove(new Key(finished.address(), finished.operation()));
      case Event.PutOff later -> next.remove(new Key(later.address(), later.operation()));
      case Event.Failed failed -> next.remove(new Key(failed.address(), failed.operation()));
      default -> {}
    }
  }

  private synchronized void run() {
    try {
      while (!closed) {
        Map.Entry<Key, Beat> first = next.firstEntry();
        long wait =
            first == null
                ? interval.toNanos()
                : first.getValue().startedNanos
                    + first.getValue().count * interval.toNanos()
                    - System.nanoTime();
        if (first == null || wait > 0) {
          TimeUnit.NANOSECONDS.timedWait(this, wait);
        } else {
          Beat beat = first.getValue();
          // After the process was suspended, the beats that it missed are skipped.
          long count = (System.nanoTime() - beat.startedNanos) / interval.toNanos();
          next.putLast(first.getKey(), new Beat(beat.operation, beat.startedNanos, count + 1));
          report.accept(beat.operation, interval.multipliedBy(count));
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
