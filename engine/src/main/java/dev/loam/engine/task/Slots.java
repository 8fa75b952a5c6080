package dev.loam.engine.task;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The bound on work that involves a provider. Several engines may share one. */
public final class Slots {
  private final int limit;
  private final Semaphore free;

  public Slots(int limit) {
    this.limit = limit;
    this.free = new Semaphore(limit);
  }

  public int limit() {
    return limit;
  }

  public boolean hold(BooleanSupplier work) {
    free.acquireUninterruptibly();
    try {
      return work.getAsBoolean();
    } finally {
      free.release();
    }
  }

  /**
   * Does {@code work}, which must not throw, for every item, each in a slot. Says whether all
   * succeeded.
   */
  public <T> boolean forEach(List<T> items, Predicate<T> work) {
    AtomicInteger next = new AtomicInteger();
    AtomicInteger succeeded = new AtomicInteger();
    Runnable drain =
        () -> {
          for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            T item = items.get(i);
            if (hold(() -> work.test(item))) {
              succeeded.incrementAndGet();
            }
          }
        };
    if (items.size() <= 1) {
      drain.run();
    } else {
      try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
        for (int i = 0; i < Math.min(limit, items.size()); i++) {
          threads.execute(drain);
        }
      }
    }
    return succeeded.get() == items.size();
  }
}
