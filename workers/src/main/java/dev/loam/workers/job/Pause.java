package dev.loam.workers.job;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Waits, for loops that look at the store again. */
public final class Pause {
  private Pause() {}

  public static void of(Duration time) {
    LockSupport.parkNanos(time.toNanos());
  }

  public static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }

  /**
   * A tenth of the time already waited, so that quick things are seen quickly and slow ones
   * cheaply.
   */
  public static void after(long started) {
    LockSupport.parkNanos(Math.clamp(since(started).toNanos() / 10, 20_000_000L, 1_000_000_000L));
  }

  /** Null if it is not there in time. */
  public static <T> @Nullable T until(CompletableFuture<T> result, Duration time) {
    try {
      return result.get(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      return null;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Starts work on a thread of its own. */
  public static <T> CompletableFuture<T> beside(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
  }
}
