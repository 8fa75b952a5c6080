package dev.loam.workers.conduct;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.job.Frontend;
import dev.loam.workers.job.OutputCollector;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Lease;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a run has told, as numbered batches in the store. A conductor that starts again adds
 * only what is new.
 */
final class RunTranscript {
  /**
   * How much of one stream an earlier conductor has told. Lines are counted, since those of JSON
   * differ in their times.
   */
  private static final class Told {
    long lines;
    long bytes;

    void add(byte[] printed) {
      for (byte next : printed) {
        lines += next == '\n' ? 1 : 0;
        bytes = next == '\n' ? 0 : bytes + 1;
      }
    }

    byte[] rest(byte[] printed) {
      int start = 0;
      for (; start < printed.length && lines > 0; start++) {
        lines -= printed[start] == '\n' ? 1 : 0;
      }
      int more = lines > 0 ? 0 : (int) Math.min(bytes, printed.length - start);
      bytes -= more;
      return Arrays.copyOfRange(printed, start + more, printed.length);
    }
  }

  private final RunStore store;
  private final Lease lease;
  private final OutputCollector output = new OutputCollector();
  private final Told out = new Told();
  private final Told err = new Told();
  private final Set<String> sources = new HashSet<>();
  private final Map<Integer, byte[]> answers = new HashMap<>();
  private Consumer<Runnable> atRest = Runnable::run;
  private @Nullable Integer status;
  private volatile boolean asking;
  private int next;

  RunTranscript(RunStore store, Lease lease) {
    this.store = store;
    this.lease = lease;
    for (;
        store.find(StoreNames.told(next), Telling.Batch.class) instanceof Telling.Batch batch;
        next++) {
      sources.add(batch.source());
      for (Telling item : batch.items()) {
        if (item instanceof Telling.Printed printed && batch.source().isEmpty()) {
          (printed.error() ? err : out).add(printed.bytes());
        } else if (item instanceof Telling.Answered answered) {
          answers.put(answered.number(), answered.line());
        } else if (item instanceof Telling.Ended ended) {
          status = ended.status();
        }
      }
    }
  }

  /** Null unless an earlier conductor came to the end. */
  @Nullable Integer status() {
    return status;
  }

  boolean isAsking() {
    return asking;
  }

  OutputCollector output() {
    return output;
  }

  synchronized void follow(Frontend.Sitting sitting) {
    atRest = sitting::atRest;
  }

  /** Sends what the command itself has printed. */
  synchronized void flush() {
    List<Telling> printed = new ArrayList<>();
    atRest.accept(() -> printed.addAll(output.take()));
    List<Telling> fresh = new ArrayList<>();
    for (Telling item : printed) {
      if (item instanceof Telling.Printed(boolean error, byte[] bytes)
          && (error ? err : out).rest(bytes) instanceof byte[] rest
          && rest.length > 0) {
        fresh.add(new Telling.Printed(error, rest));
      }
    }
    send("", fresh);
  }

  /** Tells this after all that was printed, unless something with this source has been told. */
  synchronized void tell(String source, List<Telling> items) {
    if (!items.isEmpty() && sources.add(source)) {
      flush();
      send(source, items);
    }
  }

  private void send(String source, List<Telling> items) {
    if (!items.isEmpty()) {
      lease.require();
      store.put(StoreNames.told(next), new Telling.Batch(source, items));
      next++;
    }
  }

  /** The command's input, each line of which is asked of whichever client is watching. */
  InputStream input(BooleanSupplier givenUp) {
    return new InputStream() {
      private InputStream line = InputStream.nullInputStream();
      private int number;

      @Override
      public int read() throws IOException {
        if (line.available() == 0) {
          line = new ByteArrayInputStream(ask(number++, givenUp));
        }
        return line.read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return super.read(bytes, offset, Math.min(1, length));
      }
    };
  }

  private byte[] ask(int number, BooleanSupplier givenUp) {
    if (answers.get(number) instanceof byte[] line) {
      return line;
    }
    asking = true;
    try {
      tell("question-" + number, List.of(new Telling.Asked(number)));
      for (long started = System.nanoTime(); !givenUp.getAsBoolean(); Pause.after(started)) {
        if (store.find(StoreNames.answer(number), byte[].class) instanceof byte[] line) {
          tell("answer-" + number, List.of(new Telling.Answered(number, line)));
          return line;
        }
      }
    } catch (DiagnosticException e) {
      // Another conductor will ask again.
      lease.end();
    } finally {
      asking = false;
    }
    return new byte[0];
  }
}
