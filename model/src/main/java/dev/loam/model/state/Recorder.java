package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes an apply's progress outlast the process. Many threads call it at once. A method that cannot
 * do its job throws a {@link DiagnosticException}, after which the engine starts nothing new.
 */
public interface Recorder {
  /**
   * Gives the state that the edits start from: the stored one after refreshes, moves and imports.
   */
  void begin(State prior, List<ObjectAddress> imported);

  /**
   * Offers the intents that are likely to come, in their likely order, so that a recorder for which
   * each write is slow can record them ahead in groups.
   */
  default void expect(Supplier<List<Intent>> upcoming) {}

  /** Returns once it is durable that these actions are to follow. */
  default void owe(List<Intent> actions) {}

  /** Returns once it is durable that the action is started. */
  default void invoke(Intent action) {}

  /** The action is no longer to follow, or it ran, which settles its earlier attempts too. */
  default void settle(Intent action, boolean ran) {}

  /** Returns once the intent is durable. */
  void intend(Intent intent);

  /**
   * Records edits that belong together, and with them that {@code settled} has a known outcome. On
   * return they survive the death of the process. A create's own object is the last edit.
   */
  void record(List<Edit> edits, @Nullable Intent settled);
}
