package dev.loam.cloud;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Keeps a credential until shortly before it expires, since an apply may outlast it. */
public final class Renewing<T extends Renewing.Expiring> implements Source<T> {
  /** Without an expiry it lasts for ever. */
  public interface Expiring {
    @Nullable Instant expiry();
  }

  private static final Duration MARGIN = Duration.ofMinutes(5);

  private final Source<T> source;
  private @Nullable T current;
  private Instant renewal = Instant.MIN;

  public Renewing(Source<T> source) {
    this.source = source;
  }

  @Override
  public synchronized T get() throws IOException {
    if (current == null || Instant.now().isAfter(renewal)) {
      current = source.get();
      renewal = Instant.MAX;
      if (current.expiry() instanceof Instant expiry) {
        // A short life must not mean a renewal, and perhaps a prompt, at each request.
        Duration quarter = Duration.between(Instant.now(), expiry).dividedBy(4);
        renewal = expiry.minus(quarter.compareTo(MARGIN) < 0 ? quarter : MARGIN);
      }
    }
    return current;
  }
}
