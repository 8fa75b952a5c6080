package dev.loam.net.http;

import java.time.Duration;

/**
 * How often to try again after a passing failure. The pause doubles from one limit to the other.
 */
public record Retries(int count, Duration shortest, Duration longest) {
  public static final Retries NONE = new Retries(0, Duration.ZERO, Duration.ZERO);
  public static final Retries USUAL =
      new Retries(5, Duration.ofMillis(200), Duration.ofSeconds(10));

  public Retries times(int other) {
    return new Retries(other, shortest, longest);
  }
}
