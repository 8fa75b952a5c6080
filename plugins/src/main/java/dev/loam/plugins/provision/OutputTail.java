package dev.loam.plugins.provision;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Passes a command's lines on, and keeps the last few for the error if it fails. */
final class OutputTail implements Consumer<String> {
  private static final int KEPT_LINES = 20;

  private final Consumer<String> output;
  private final Deque<String> kept = new ArrayDeque<>();

  OutputTail(Consumer<String> output) {
    this.output = output;
  }

  @Override
  public synchronized void accept(String line) {
    output.accept(line);
    if (kept.size() == KEPT_LINES) {
      kept.removeFirst();
    }
    kept.add(line);
  }

  /** A paragraph to end a message with. */
  synchronized String describe() {
    return kept.isEmpty()
        ? " It printed nothing."
        : " Its last output:\n\n  " + String.join("\n  ", kept);
  }
}
