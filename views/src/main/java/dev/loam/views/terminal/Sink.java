package dev.loam.views.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.locks.LockSupport;

/** A buffered stream that never throws, with a status line below what was written. */
final class Sink extends OutputStream {
  private static final Duration FLUSH_DELAY = Duration.ofMillis(20);

  private final OutputStream buffered;
  private boolean failed;
  private boolean flushPending;
  private boolean flushing;
  private String status = "";
  private boolean statusShown;
  private boolean atLineStart = true;

  Sink(OutputStream target) {
    buffered = new BufferedOutputStream(target, 1 << 16);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if (failed || length == 0) {
      return;
    }
    hideStatus();
    put(bytes, offset, length);
    atLineStart = bytes[offset + length - 1] == '\n';
    flushPending = true;
    if (!flushing) {
      flushing = true;
      // A platform thread, so that progress shows even while every virtual thread is busy.
      Thread.ofPlatform().daemon().name("terminal").start(this::flushSoon);
    }
  }

  private void put(byte[] bytes, int offset, int length) {
    try {
      buffered.write(bytes, offset, length);
    } catch (IOException e) {
      failed = true;
    }
  }

  synchronized void status(String line) {
    hideStatus();
    status = line;
    showStatus();
    flush();
  }

  /** Flushes, and keeps the status line out of the way of what goes to the other stream. */
  synchronized void withoutStatus(Runnable other) {
    hideStatus();
    flush();
    other.run();
  }

  private void showStatus() {
    if (!status.isEmpty() && !statusShown && atLineStart) {
      statusShown = true;
      // Wrapping is off meanwhile, so that each line is one row to erase.
      byte[] bytes = (Ansi.NO_WRAP + status + Ansi.WRAP).getBytes(UTF_8);
      put(bytes, 0, bytes.length);
    }
  }

  private void hideStatus() {
    if (statusShown) {
      statusShown = false;
      byte[] bytes =
          String.join(Ansi.UP, Collections.nCopies((int) status.lines().count(), Ansi.ERASE_LINE))
              .getBytes(UTF_8);
      put(bytes, 0, bytes.length);
    }
  }

  private void flushSoon() {
    do {
      LockSupport.parkNanos(FLUSH_DELAY.toNanos());
    } while (flushIfPending());
  }

  private synchronized boolean flushIfPending() {
    flushing = flushPending;
    if (flushPending) {
      flushPending = false;
      showStatus();
      flush();
    }
    return flushing;
  }

  @Override
  public synchronized void flush() {
    try {
      if (!failed) {
        buffered.flush();
      }
    } catch (IOException e) {
      failed = true;
    }
  }

  synchronized boolean hasFailed() {
    return failed;
  }
}
