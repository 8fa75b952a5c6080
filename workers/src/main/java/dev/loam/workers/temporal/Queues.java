package dev.loam.workers.temporal;

/** The names of the task queues. Those with work name the version, so that no other takes it. */
public record Queues(String version, String pool) {
  /** Every worker of the pool polls it, so that it can be listed. Nothing is sent to it. */
  public String presence() {
    return "loam/" + pool;
  }

  /** For workflows, and for conducting. */
  public String runs() {
    return presence() + "/" + version + "/runs";
  }

  /** For plans and passes that any of the pool's workers may make. */
  public String roots() {
    return presence() + "/" + version + "/roots";
  }

  public static String of(String worker) {
    return "loam-worker/" + worker;
  }

  public String identity(String worker) {
    return "loam " + version + " " + worker;
  }
}
