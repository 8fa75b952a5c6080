package dev.loam.workers.job;

import java.nio.file.Path;
import java.util.Set;

/** The names in a run's store. */
public final class StoreNames {
  /** A {@link Standing}. It is absent once the work is over. */
  public static final String STANDING = "standing";

  /** What starts so stays until a client has seen it. */
  public static final String KEPT = "kept";

  /** A {@link Home}. */
  public static final String HOME = KEPT + "-home";

  public enum Standing {
    GOING,
    STOPPING
  }

  /** The estate's folder on the client, and those with local states. */
  public record Home(String directory, Set<String> localFolders) {
    /** A worker that finds this file in one of these folders sees the same states as the client. */
    public static Path marker(String folder, String run) {
      return Path.of(folder, ".loam-" + run);
    }

    public void removeMarkers(String run) {
      localFolders.forEach(folder -> {
        var _ = marker(folder, run).toFile().delete();
      });
    }
  }

  private StoreNames() {}

  public static String told(int number) {
    return KEPT + "-told-" + number;
  }

  public static String answer(int number) {
    return "answer-" + number;
  }

  /** The worker that took the job. */
  public static String claim(String job) {
    return "claim-" + job;
  }

  /** Changes while that worker is alive without a heartbeat. */
  public static String pulse(String job) {
    return "pulse-" + job;
  }

  /** The conductor has given that worker up. */
  public static String lost(String job) {
    return "lost-" + job;
  }

  public static String printed(String job, int number) {
    return "printed-" + job + "-" + number;
  }

  public static String result(String job) {
    return "result-" + job;
  }
}
