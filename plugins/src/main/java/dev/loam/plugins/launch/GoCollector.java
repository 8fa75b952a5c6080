package dev.loam.plugins.launch;

import java.util.Map;

/** Trades memory for time in a provider's garbage collector, where there is memory to spare. */
final class GoCollector {
  /** The JVM takes a quarter of the machine or the container, so this stands for about 8 GiB. */
  private static final long AMPLE_HEAP = 1_800L << 20;

  /** Larger providers hold so much from their start that nine times as much would matter. */
  private static final long SMALL_EXECUTABLE = 32L << 20;

  private GoCollector() {}

  /**
   * The variables to add to the user's.
   *
   * @param heap the most that loam's own heap may hold
   */
  static Map<String, String> settings(Map<String, String> given, long executableSize, long heap) {
    if (heap < AMPLE_HEAP || given.containsKey("GOGC") || given.containsKey("GOMEMLIMIT")) {
      return Map.of();
    }
    // A small provider may still read large files, hence the limit.
    return executableSize < SMALL_EXECUTABLE
        ? Map.of("GOGC", "800", "GOMEMLIMIT", Long.toString(heap))
        : Map.of("GOGC", "200");
  }
}
