package dev.loam.model.run;

import java.util.LinkedHashSet;
import java.util.Set;

/** A request to stop gracefully: start nothing new, and ask whatever is running to wind up. */
public final class Cancellation {
  /** Ends a subscription. */
  public interface Subscription extends AutoCloseable {
    @Override
    void close();
  }

  private final Set<Runnable> actions = new LinkedHashSet<>();
  private volatile boolean requested;

  public boolean isRequested() {
    return requested;
  }

  public synchronized void request() {
    if (!requested) {
      requested = true;
      actions.forEach(Thread::startVirtualThread);
    }
  }

  /**
   * Runs {@code action} on a thread of its own when a stop is requested, or now if one has been.
   */
  public synchronized Subscription onRequest(Runnable action) {
    if (requested) {
      Thread.startVirtualThread(action);
    } else {
      actions.add(action);
    }
    return () -> remove(action);
  }

  private synchronized void remove(Runnable action) {
    actions.remove(action);
  }
}
