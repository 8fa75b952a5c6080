package dev.loam.storage.journal;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One journal on its way into a store, which cannot append. Whatever waits goes as one numbered
 * blob, and several may be under way. A line is durable once its blob and all before it are.
 */
public final class Shipment {
  private static final int WRITES_AT_ONCE = 4;

  /** How long lines that nobody waits for gather company: at first, and while more keep coming. */
  private static final Duration LINGER = Duration.ofMillis(10);

  private static final Duration BUSY_LINGER = Duration.ofMillis(200);

  private static final class Batch {
    final byte[] bytes;
    final int number;
    final long end;
    boolean stored;

    Batch(byte[] bytes, int number, long end) {
      this.bytes = bytes;
      this.number = number;
      this.end = end;
    }
  }

  private final int largest;
  private final BiConsumer<Integer, byte[]> put;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progressed = lock.newCondition();
  private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
  private final Deque<Batch> underWay = new ArrayDeque<>();
  private int writing;
  private long appended;
  private long durable;
  private int next;
  private boolean trickling;
  private boolean closed;
  private @Nullable RuntimeException failure;

  Shipment(int largest, BiConsumer<Integer, byte[]> put) {
    this.largest = largest;
    this.put = put;
  }

  /** Says what to give {@link #flush}. */
  public long append(byte[] lines) {
    lock.lock();
    try {
      waiting.writeBytes(lines);
      return ++appended;
    } finally {
      lock.unlock();
    }
  }

  /** Returns once the store has everything up to this position. */
  public void flush(long position) {
    while (claim(position) instanceof Batch batch) {
      RuntimeException failed = null;
      try {
        // The first part goes last, since it may be the head.
        for (int part = Math.ceilDiv(batch.bytes.length, largest) - 1; part >= 0; part--) {
          int start = part * largest;
          int length = Math.min(largest, batch.bytes.length - start);
          put.accept(batch.number + part, Arrays.copyOfRange(batch.bytes, start, start + length));
        }
      } catch (RuntimeException e) {
        failed = e;
      } catch (Error e) {
        failed = new IllegalStateException(e);
      }
      end(batch, failed);
    }
  }

  /** A batch for the caller to send, or null once the position is durable. */
  private @Nullable Batch claim(long position) {
    lock.lock();
    try {
      while (durable < position) {
        if (failure != null) {
          throw failure;
        }
        boolean sent = !underWay.isEmpty() && underWay.getLast().end >= position;
        if (!sent && !closed && writing < WRITES_AT_ONCE) {
          Batch batch = new Batch(waiting.toByteArray(), next, appended);
          waiting.reset();
          next += Math.ceilDiv(batch.bytes.length, largest);
          underWay.add(batch);
          writing++;
          return batch;
        }
        if (!sent && closed) {
          return null;
        }
        progressed.awaitUninterruptibly();
      }
      return null;
    } finally {
      lock.unlock();
    }
  }

  private void end(Batch batch, @Nullable RuntimeException failed) {
    lock.lock();
    try {
      writing--;
      batch.stored = failed == null;
      failure = failure == null ? failed : failure;
      while (!underWay.isEmpty() && underWay.getFirst().stored) {
        durable = underWay.removeFirst().end;
      }
      progressed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Starts a {@link #flush} without waiting. A failure comes out at the next. */
  public void flushBeside(long position) {
    Thread.startVirtualThread(() -> {
      try {
        flush(position);
      } catch (RuntimeException e) {
        // It is kept as the failure.
      }
    });
  }

  /** Sends what waits in the background. A failure comes out at the next {@link #flush}. */
  public void flushSoon() {
    lock.lock();
    try {
      if (!trickling) {
        trickling = true;
        Thread.startVirtualThread(this::trickle);
      }
    } finally {
      lock.unlock();
    }
  }

  private void trickle() {
    try {
      LockSupport.parkNanos(LINGER.toNanos());
      for (long position; (position = pending()) > 0; ) {
        flush(position);
        if (pending() == 0) {
          return;
        }
        LockSupport.parkNanos(BUSY_LINGER.toNanos());
      }
    } catch (RuntimeException e) {
      // It is kept as the failure.
    }
  }

  private long pending() {
    lock.lock();
    try {
      trickling = !closed && durable < appended;
      return trickling ? appended : 0;
    } finally {
      lock.unlock();
    }
  }

  /** Throws if a write has failed, after which nothing more becomes durable. */
  public void check() {
    lock.lock();
    try {
      if (failure != null) {
        throw failure;
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Sends no more, and waits for what is under way, so that nothing arrives after the lock ends.
   */
  public void close() {
    lock.lock();
    try {
      closed = true;
      while (writing > 0) {
        progressed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }
}
