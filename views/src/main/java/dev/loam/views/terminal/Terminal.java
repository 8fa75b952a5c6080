package dev.loam.views.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Secrets;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Standard output and standard error, for many threads. Output is buffered, and reaches its stream
 * within a moment, before any error, and on {@link #flush}. A stream that fails is ignored from
 * then on.
 */
public final class Terminal {
  /** The width to use when the output is not a terminal. */
  public static final int DEFAULT_WIDTH = 78;

  private static final Duration FLUSH_DELAY = Duration.ofMillis(20);
  private static final int NARROWEST = 20;

  private final Sink out;
  private final Sink err;
  private final boolean colour;
  private final int width;
  private final Secrets secrets;
  private final Preferences preferences;

  public Terminal(OutputStream out, OutputStream err, boolean colour, int width, Secrets secrets) {
    this(new Sink(out), new Sink(err), colour, width, secrets, Preferences.DEFAULT);
  }

  private Terminal(
      Sink out, Sink err, boolean colour, int width, Secrets secrets, Preferences preferences) {
    this.preferences = preferences;
    this.out = out;
    this.err = err;
    this.colour = colour;
    this.width = Math.max(width, NARROWEST);
    this.secrets = secrets;
  }

  /** The same streams and buffers, for a user who wants something else. */
  public Terminal with(Preferences wanted) {
    return new Terminal(out, err, colour, width, secrets, wanted);
  }

  public Preferences preferences() {
    return preferences;
  }

  public boolean colour() {
    return colour;
  }

  public int width() {
    return width;
  }

  public Secrets secrets() {
    return secrets;
  }

  /** An empty text to fill and print. */
  public Text text() {
    return new Text(colour);
  }

  public void print(Text text) {
    raw(text.toString());
  }

  public void print(String text) {
    print(text().add(text));
  }

  public void println(String line) {
    print(text().line(line));
  }

  /** Prints prose, wrapped to the width. */
  public void paragraphs(String prose) {
    print(text().paragraphs(prose, width - 1));
  }

  /** Prints a line of loam's own words in bold green. */
  public void success(String line) {
    print(text().styled(Ansi.RESET + Ansi.BOLD + Ansi.GREEN).add(line).styled(Ansi.RESET + "\n"));
  }

  /** Prints exactly this text, control characters included. */
  public void raw(String text) {
    raw(text.getBytes(UTF_8));
  }

  /** Prints exactly these bytes, with nothing from another thread among them. */
  public void raw(byte[] bytes) {
    out.write(bytes, 0, bytes.length);
  }

  /** Standard output for a large document. It never throws, and closing it does nothing. */
  public OutputStream stream() {
    return out;
  }

  public void error(Text text) {
    byte[] bytes = text.toString().getBytes(UTF_8);
    out.withoutStatus(() -> {
      err.write(bytes, 0, bytes.length);
      err.flush();
    });
  }

  /** Keeps a line below all other output, until it is replaced. An empty one takes it away. */
  public void status(String line) {
    out.status(text().add(secrets.mask(line).replace('\n', ' ')).toString());
  }

  /** Prints a line to standard error, with secrets masked. */
  public void errorLine(String line) {
    error(text().line(secrets.mask(line)));
  }

  /** To be called before reading an answer, and before the process ends. */
  public void flush() {
    out.flush();
  }

  /** Whether some of standard output was lost, to a closed pipe or a full disk. */
  public boolean outputFailed() {
    return out.hasFailed();
  }

  private static final class Sink extends OutputStream {
    private final OutputStream buffered;
    private boolean failed;
    private boolean flushPending;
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
      if (!flushPending) {
        flushPending = true;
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
      status = line;
      hideStatus();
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
        // Wrapping is off meanwhile, since only one row can be erased.
        byte[] bytes = (Ansi.NO_WRAP + status + Ansi.WRAP).getBytes(UTF_8);
        put(bytes, 0, bytes.length);
      }
    }

    private void hideStatus() {
      if (statusShown) {
        statusShown = false;
        put(Ansi.ERASE_LINE.getBytes(UTF_8), 0, Ansi.ERASE_LINE.length());
      }
    }

    private void flushSoon() {
      LockSupport.parkNanos(FLUSH_DELAY.toNanos());
      synchronized (this) {
        flushPending = false;
        showStatus();
        flush();
      }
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
}
