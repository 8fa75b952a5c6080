package dev.loam.storage.session;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a command uses the state.
 *
 * @param operation the peers' word for it, which goes into the lock
 * @param snapshotInterval how often a running apply stores its progress, for the peers to see
 * @param sharesJournal false if the user wants no journal started in the store
 * @param folder where a final state goes that the store refuses; absent for nowhere
 */
public record StateUse(
    String operation,
    boolean lock,
    Duration lockTimeout,
    boolean writes,
    Duration snapshotInterval,
    boolean sharesJournal,
    @Nullable Path folder) {
  /** With the value {@code local}, this variable turns {@link #sharesJournal} off. */
  public static final String JOURNAL_VARIABLE = "LOAM_JOURNAL";

  public static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(20);
  public static final StateUse READ =
      new StateUse("", false, Duration.ZERO, false, DEFAULT_INTERVAL);

  public StateUse(
      String operation,
      boolean lock,
      Duration lockTimeout,
      boolean writes,
      Duration snapshotInterval) {
    this(operation, lock, lockTimeout, writes, snapshotInterval, true, null);
  }

  /** Whether it neither plans nor changes anything. */
  boolean onlyLooks() {
    return operation.isEmpty();
  }
}
