package dev.loam.workers.temporal;

import dev.loam.workers.store.BlobRef;
import org.jspecify.annotations.Nullable;

/** All that Temporal is told of a job's end. A refusal's {@code reason} is in loam's own words. */
public record Receipt(Ending ending, @Nullable BlobRef result, String reason) {
  public enum Ending {
    DONE,
    /** The worker cannot read the job. */
    REFUSED,
    /** No worker took it from the queue. */
    UNTAKEN,
    /** Its heartbeat stopped. */
    SILENT,
    /** It was begun by a process that no longer has it. */
    GONE
  }

  public static Receipt of(Ending ending) {
    return new Receipt(ending, null, "");
  }

  public static Receipt done(@Nullable BlobRef result) {
    return new Receipt(Ending.DONE, result, "");
  }

  public static Receipt refused(String reason) {
    return new Receipt(Ending.REFUSED, null, reason);
  }
}
