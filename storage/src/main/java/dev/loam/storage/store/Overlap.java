package dev.loam.storage.store;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes independent calls to a store at the same time, since each is mostly waiting. */
public final class Overlap {
  private static final int CALLS_AT_ONCE = 8;

  private Overlap() {}

  /** After a failure it starts no more, and throws that once all calls have ended. */
  public static <T> void forEach(List<T> items, Consumer<T> call) {
    if (items.size() < 2) {
      items.forEach(call);
      return;
    }
    Queue<T> left = new ConcurrentLinkedQueue<>(items);
    AtomicReference<@Nullable Throwable> failed = new AtomicReference<>();
    // Closing waits without interrupting, which would close a client's connection under it.
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < Math.min(CALLS_AT_ONCE, items.size()); i++) {
        threads.execute(() -> {
          try {
            while (failed.get() == null && left.poll() instanceof T item) {
              call.accept(item);
            }
          } catch (RuntimeException | Error e) {
            failed.compareAndSet(null, e);
          }
        });
      }
    }
    if (failed.get() instanceof RuntimeException e) {
      throw e;
    } else if (failed.get() instanceof Error e) {
      throw e;
    }
  }
}
