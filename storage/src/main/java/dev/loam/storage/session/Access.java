package dev.loam.storage.session;

import java.time.Duration;

/**
 * How a command uses the state.
 *
 * @param operation the peers' word for it, which goes into the lock
 * @param snapshotInterval how often a running apply stores its progress, for the peers to see
 */
public record Access(
    String operation,
    boolean lock,
    Duration lockTimeout,
    boolean writes,
    Duration snapshotInterval) {
  public static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(20);
  public static final Access READ = new Access("", false, Duration.ZERO, false, DEFAULT_INTERVAL);
}
