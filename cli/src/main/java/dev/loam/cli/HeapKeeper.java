package dev.loam.cli;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Has old garbage collected while the heap is still small. The serial collector would let it grow
 * to its limit first, and every copy of a large string is old from the start.
 */
final class HeapKeeper {
  private static final long MEGABYTE = 1 << 20;

  /** Most runs stay below this, and never pay for a full collection. */
  private static final long FIRST = 160 * MEGABYTE;

  private static final long LEAST_ROOM = 64 * MEGABYTE;

  private HeapKeeper() {}

  static void start() {
    Thread.ofPlatform().daemon().name("heap").start(HeapKeeper::watch);
  }

  private static void watch() {
    ReferenceQueue<Object> collected = new ReferenceQueue<>();
    try {
      for (long limit = FIRST; ; ) {
        Reference<Object> sentinel = new WeakReference<>(new Object(), collected);
        // A collection that finds no room for the sentinel among the young does not clear it.
        try {
          var _ = collected.remove(200);
        } finally {
          Reference.reachabilityFence(sentinel);
        }
        if (used() > limit) {
          long started = System.nanoTime();
          System.gc();
          // Each millisecond of collecting buys a megabyte, so dear collections are rare.
          long earned = (System.nanoTime() - started) / 1_000_000 * MEGABYTE;
          limit = Math.max(FIRST, used() + Math.max(LEAST_ROOM, Math.min(earned, used())));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
