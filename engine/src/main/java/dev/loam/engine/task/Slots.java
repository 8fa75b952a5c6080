package dev.loam.engine.task;

import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The bound on work that involves a provider. Several engines may share one. */
public final class Slots {
  private final int limit;
  private final Queue<Waiter> waiters = new PriorityQueue<>();
  private int free;
  private long arrivals;

  private record Waiter(int rank, long arrival, Semaphore turn) implements Comparable<Waiter> {
    @Override
    public int compareTo(Waiter other) {
      return rank == other.rank
          ? Long.compare(arrival, other.arrival)
          : Integer.compare(other.rank, rank);
    }
  }

  public Slots(int limit) {
    this.limit = limit;
    this.free = limit;
  }

  public int limit() {
    return limit;
  }

  /** Of the work that waits for a slot, that of the highest rank gets the next. */
  public boolean hold(int rank, BooleanSupplier work) {
    if (take(rank) instanceof Waiter waiter) {
      waiter.turn().acquireUninterruptibly();
    }
    try {
      return work.getAsBoolean();
    } finally {
      release();
    }
  }

  /** Null if a slot was free. */
  private synchronized @Nullable Waiter take(int rank) {
    if (free > 0) {
      free--;
      return null;
    }
    Waiter waiter = new Waiter(rank, arrivals++, new Semaphore(0));
    waiters.add(waiter);
    return waiter;
  }

  private synchronized void release() {
    if (waiters.poll() instanceof Waiter next) {
      next.turn().release();
    } else {
      free++;
    }
  }

  /** For work that all else may be waiting for, such as setting up a provider. */
  public <T> boolean forEach(List<T> items, Predicate<T> work) {
    return forEach(Integer.MAX_VALUE, items, work);
  }

  /**
   * Does {@code work}, which must not throw, for every item, each in a slot. Says whether all
   * succeeded.
   */
  public <T> boolean forEach(int rank, List<T> items, Predicate<T> work) {
    AtomicInteger next = new AtomicInteger();
    AtomicInteger succeeded = new AtomicInteger();
    Runnable drain =
        () -> {
          for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            T item = items.get(i);
            if (hold(rank, () -> work.test(item))) {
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
