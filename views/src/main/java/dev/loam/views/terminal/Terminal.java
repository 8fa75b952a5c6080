package dev.loam.views.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Secrets;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Standard output and standard error, for many threads. Output is buffered, and reaches its stream
 * within a moment, before any error, and on {@link #flush}. A stream that fails is ignored from
 * then on.
 */
public final class Terminal {
  /** The width to use when the output is not a terminal. */
  public static final int DEFAULT_WIDTH = 78;

  private static final int NARROWEST = 20;

  private final Sink out;
  private final Sink err;
  private final boolean colour;
  private final int width;
  private final Secrets secrets;
  private final Preferences preferences;
  private final @Nullable String root;

  public Terminal(OutputStream out, OutputStream err, boolean colour, int width, Secrets secrets) {
    this(new Sink(out), new Sink(err), colour, width, secrets, Preferences.DEFAULT, null);
  }

  private Terminal(
      Sink out,
      Sink err,
      boolean colour,
      int width,
      Secrets secrets,
      Preferences preferences,
      @Nullable String root) {
    this.root = root;
    this.preferences = preferences;
    this.out = out;
    this.err = err;
    this.colour = colour;
    this.width = Math.max(width, NARROWEST);
    this.secrets = secrets;
  }

  /** The same streams and buffers, for a user who wants something else. */
  public Terminal with(Preferences wanted) {
    return new Terminal(out, err, colour, width, secrets, wanted, root);
  }

  /** The same streams, for the part of an estate's output that is about one root. */
  public Terminal about(String name) {
    return new Terminal(out, err, colour, width, secrets, preferences, name);
  }

  /** The same for other streams. */
  public Terminal about(String name, OutputStream otherOut, OutputStream otherErr) {
    return new Terminal(
        new Sink(otherOut), new Sink(otherErr), colour, width, secrets, preferences, name);
  }

  /** Null unless it is for a part of an estate's output, which has no totals of its own. */
  public @Nullable String root() {
    return root;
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
    status(line.isEmpty() ? List.of() : List.of(line));
  }

  public void status(List<String> lines) {
    out.status(
        lines.stream()
            .map(line -> text().add(line.replace('\n', ' ')).toString())
            .collect(Collectors.joining("\n")));
  }

  /** Prints a line to standard error. */
  public void errorLine(String line) {
    error(text().line(line));
  }

  /** To be called before reading an answer, and before the process ends. */
  public void flush() {
    out.flush();
  }

  /** Whether some of standard output was lost, to a closed pipe or a full disk. */
  public boolean outputFailed() {
    return out.hasFailed();
  }
}
