package dev.loam.model.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes an apply's progress outlast the process. Many threads call it at once. A method that cannot
 * do its job throws a {@link DiagnosticException}, after which the engine starts nothing new.
 */
public interface Recorder {
  /**
   * Gives the state that the edits start from: the stored one after refreshes, moves and imports.
   */
  void begin(State prior);

  /** Returns once the intent, and everything recorded before it, is durable. */
  void intend(Intent intent);

  /**
   * Records edits that belong together, and with them that {@code settled} has a known outcome. On
   * return they survive the death of the process.
   */
  void record(List<Edit> edits, @Nullable Intent settled);
}
