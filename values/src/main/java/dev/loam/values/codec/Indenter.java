package dev.loam.values.codec;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Indents the JSON that passes through it. A pretty printer would have to parse every object of a
 * state again, since those are kept as JSON.
 */
final class Indenter extends FilterOutputStream {
  private final byte[] buffer = new byte[8192];
  private int filled;
  private int depth;
  private boolean inString;
  private boolean escaping;

  /** An empty array or object stays on one line, so the break waits for what follows. */
  private boolean justOpened;

  Indenter(OutputStream out) {
    super(out);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    for (int i = start; i < start + length; i++) {
      write(bytes[i] & 0xff);
    }
  }

  @Override
  public void write(int next) throws IOException {
    if (inString) {
      inString = escaping || next != '"';
      escaping = !escaping && next == '\\';
      put(next);
      return;
    }
    if (next <= ' ') {
      return;
    }
    boolean closing = next == '}' || next == ']';
    depth -= closing ? 1 : 0;
    if (closing != justOpened) {
      breakLine();
    }
    put(next);
    inString = next == '"';
    justOpened = next == '{' || next == '[';
    depth += justOpened ? 1 : 0;
    if (next == ',') {
      breakLine();
    } else if (next == ':') {
      put(' ');
    }
  }

  private void breakLine() throws IOException {
    put('\n');
    for (int i = 0; i < 2 * depth; i++) {
      put(' ');
    }
  }

  private void put(int next) throws IOException {
    if (filled == buffer.length) {
      drain();
    }
    buffer[filled++] = (byte) next;
  }

  private void drain() throws IOException {
    out.write(buffer, 0, filled);
    filled = 0;
  }

  @Override
  public void flush() throws IOException {
    drain();
    out.flush();
  }
}
