package dev.loam.model.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Cuts a stream of bytes into lines of text. A line longer than the limit comes in pieces. */
public final class LineSplitter extends OutputStream {
  private static final int LONGEST = 1 << 20;

  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Consumer<String> listener;

  public LineSplitter(Consumer<String> listener) {
    this.listener = listener;
  }

  /**
   * Reads a process's output to its end on a new thread, since reading a pipe would hold up virtual
   * threads.
   */
  public static Thread follow(InputStream pipe, Consumer<String> listener) {
    return Thread.ofPlatform().daemon().name("pipe").start(() -> drain(pipe, listener));
  }

  /** Reads it on this thread. */
  public static void drain(InputStream pipe, Consumer<String> listener) {
    // The JDK closes the pipe when the process ends, unless its monitor is held. Children may still
    // be writing.
    synchronized (pipe) {
      try (pipe;
          LineSplitter lines = new LineSplitter(listener)) {
        pipe.transferTo(lines);
      } catch (IOException e) {
        // The process was killed, and its output ends here.
      }
    }
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int from = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        line.write(bytes, from, i - from);
        from = i + 1;
        emit();
      }
    }
    line.write(bytes, from, offset + length - from);
    if (line.size() > LONGEST) {
      emit();
    }
  }

  @Override
  public synchronized void close() {
    if (line.size() > 0) {
      emit();
    }
  }

  private void emit() {
    String text = line.toString(UTF_8);
    line.reset();
    listener.accept(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
  }
}
