package dev.loam.workers.job;

import static java.util.Objects.requireNonNullElse;

import dev.loam.run.manifest.RootDescription;
import dev.loam.workers.parcel.Parcel;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the client sends.
 *
 * @param pool the one whose workers conduct the run
 * @param chosen null for a saved plan
 * @param files those that the command line names
 */
public record RunOrder(
    RunBrief brief,
    String pool,
    List<Shipped> roots,
    @Nullable List<String> chosen,
    List<Parcel.Sent> files) {
  public static final String DEFAULT_POOL = "default";

  /**
   * One root with its files. {@code localFolders} are the client's folders with the local states
   * that the root writes or reads
   */
  public record Shipped(RootDescription root, List<Parcel.Sent> files, Set<String> localFolders) {}

  public static String poolOf(RootDescription root) {
    return requireNonNullElse(root.pool(), DEFAULT_POOL);
  }
}
