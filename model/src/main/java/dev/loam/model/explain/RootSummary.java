package dev.loam.model.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A root of an estate, as a listing shows it.
 *
 * @param state its address; absent while the backend's settings are incomplete
 */
public record RootSummary(
    String name, String path, String workspace, @Nullable String state, List<Tie> ties) {
  public enum Kind {
    READS,
    AFTER,
    /** Another root, whose state is read as it is. */
    AS_STORED,
    /** A state that belongs to no root of the estate. */
    OUTSIDE,
    /** A state whose place depends on an object, and so shows only in a plan. */
    UNRESOLVED
  }

  /** {@code target} is a root's name, a state's address, or else the data source's. */
  public record Tie(Kind kind, String target, String place) {}

  public List<String> targets(Kind kind) {
    return ties.stream().filter(tie -> tie.kind() == kind).map(Tie::target).distinct().toList();
  }
}
