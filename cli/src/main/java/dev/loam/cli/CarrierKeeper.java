package dev.loam.cli;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import jdk.management.VirtualThreadSchedulerMXBean;

/**
 * Adds carriers when virtual threads have deadlocked for want of one. A virtual thread keeps its
 * carrier while it initialises a class, or waits for another to. There is one carrier for each
 * processor, so a few such threads can keep the one that they wait for from ever running.
 */
final class CarrierKeeper {
  private static final Duration PATIENCE = Duration.ofMillis(200);

  /** The most that the scheduler accepts. */
  private static final int MOST = 32_767;

  private CarrierKeeper() {}

  static void start() {
    Thread.ofPlatform().daemon().name("carriers").start(CarrierKeeper::watch);
  }

  private static void watch() {
    try {
      while (true) {
        Thread.sleep(PATIENCE);
        Thread probe = startProbe();
        if (!probe.join(PATIENCE)) {
          makeRoomFor(probe);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void makeRoomFor(Thread probe) throws InterruptedException {
    for (Duration before = worked(); !probe.join(PATIENCE); before = worked()) {
      // Carriers that are merely busy will come free.
      if (worked().minus(before).compareTo(PATIENCE.dividedBy(10)) <= 0) {
        doubleCarriers();
      }
    }
  }

  private static void doubleCarriers() {
    var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    int carriers = scheduler.getPoolSize();
    scheduler.setParallelism(Math.clamp(2L * carriers, scheduler.getParallelism(), MOST));
    // The scheduler starts a carrier only when new work finds its queue empty, or fills it.
    long room = 2 * scheduler.getQueuedVirtualThreadCount() + 256;
    for (; room > 0 && scheduler.getPoolSize() == carriers; room--) {
      var _ = startProbe();
    }
  }

  private static Thread startProbe() {
    return Thread.startVirtualThread(() -> {});
  }

  private static Duration worked() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
