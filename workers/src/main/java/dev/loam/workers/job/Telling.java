package dev.loam.workers.job;

import dev.loam.workers.parcel.Parcel;
import dev.loam.workers.store.BlobRef;
import java.util.List;

/** One thing that a run tells its client. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Telling {
  /**
   * {@code source} names the job's batch that these were passed on from, and is empty for the
   * conductor's own.
   */
  record Batch(String source, List<Telling> items) {}

  record Printed(boolean error, byte[] bytes) implements Telling {}

  /** The command waits for a line of its input. */
  record Asked(int number) implements Telling {}

  /** With no bytes, the input had ended. */
  record Answered(int number, byte[] line) implements Telling {}

  /** The file that {@code -out} asks for. */
  record Saved(String path, BlobRef content) implements Telling {}

  /** Files that providers or provisioners wrote beside the configuration. */
  record Wrote(Parcel.Sent files) implements Telling {}

  record Ended(int status) implements Telling {}
}
