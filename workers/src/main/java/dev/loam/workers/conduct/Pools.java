package dev.loam.workers.conduct;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.Queues;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who serves each of a run's pools. */
final class Pools {
  /** How long a pool that has had workers may be without any, as while they restart. */
  private static final Duration LONGEST_ABSENCE = Duration.ofMinutes(5);

  private final class Watched {
    final Crew crew;
    boolean mustered;
    long answered;
    Crew.@Nullable Absent absence;

    Watched(String pool) {
      crew =
          new Crew(
              cluster,
              store,
              new Queues(home.version(), pool),
              home.runs(),
              order.roots().stream()
                  .filter(each -> RunOrder.poolOf(each.root()).equals(pool))
                  .flatMap(each -> each.localFolders().stream())
                  .collect(Collectors.toSet()));
    }
  }

  private final Cluster cluster;
  private final RunStore store;
  private final Queues home;
  private final RunOrder order;
  private final boolean resumed;
  private final BooleanSupplier stopping;
  private final Map<String, Watched> pools = new ConcurrentHashMap<>();

  Pools(
      Cluster cluster,
      RunStore store,
      Queues home,
      RunOrder order,
      boolean resumed,
      BooleanSupplier stopping) {
    this.cluster = cluster;
    this.store = store;
    this.home = home;
    this.order = order;
    this.resumed = resumed;
    this.stopping = stopping;
  }

  /** Throws unless some worker can run the root. */
  Crew require(RunOrder.Shipped root) {
    Watched pool = pools.computeIfAbsent(RunOrder.poolOf(root.root()), Watched::new);
    synchronized (pool) {
      while (!pool.crew.sees(root.localFolders())) {
        boolean begun = pool.mustered || resumed;
        if (muster(pool, root.localFolders()) && !pool.crew.sees(root.localFolders())) {
          throw new DiagnosticException(
              "No worker sees the local state of " + root.root().name(),
              "The root keeps or reads a state in %s, and no worker of the pool %s%s sees the same files there as the client. Move the state to a backend, or share that folder under the same path."
                  .formatted(
                      String.join(" and ", new TreeSet<>(root.localFolders())),
                      RunOrder.poolOf(root.root()),
                      begun ? " that is left" : ""));
        }
      }
    }
    return pool.crew;
  }

  /** Throws if the pool has been without workers for too long. */
  void check(RunOrder.Shipped root) {
    Watched pool = pools.computeIfAbsent(RunOrder.poolOf(root.root()), Watched::new);
    synchronized (pool) {
      if (Pause.since(pool.answered).compareTo(order.brief().patience()) > 0) {
        muster(pool, Set.of());
      }
    }
  }

  private boolean muster(Watched pool, Set<String> folders) {
    if (pool.absence != null) {
      throw pool.absence;
    }
    if (!pool.mustered && resumed) {
      pool.mustered = true;
      pool.answered = System.nanoTime();
    }
    try {
      pool.crew.muster(folders, true);
      pool.mustered = true;
      pool.answered = System.nanoTime();
      return true;
    } catch (Crew.Absent e) {
      if (!pool.mustered
          || stopping.getAsBoolean()
          || Pause.since(pool.answered).compareTo(LONGEST_ABSENCE) > 0) {
        pool.absence = e;
        throw e;
      }
    } catch (Cluster.Unanswered e) {
      Pause.of(Duration.ofSeconds(1));
    }
    return false;
  }
}
