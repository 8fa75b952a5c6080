package dev.loam.engine.order;

import dev.loam.model.address.ObjectAddress;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.Set;

/**
 * The part of a plan that one pass applies. An estate takes up to three over each root, so that
 * deletions run against the order of creation across roots.
 *
 * @param urgent the objects whose deletions an early pass is for
 * @param resumed whether a pass of this plan has changed the state already
 * @param done what those passes did
 * @param variables values for root variables, in place of the planned ones
 */
public record Portion(
    Stage stage,
    Kept kept,
    Set<ObjectAddress> urgent,
    boolean resumed,
    Set<String> done,
    NameMap<Value> variables) {
  public static final Portion WHOLE =
      new Portion(Stage.MAIN, Kept.NOTHING, Set.of(), false, Set.of(), NameMap.of());

  public enum Stage {
    /** The deletions that must precede changes upstream. */
    EARLY,
    /** All that is neither done nor kept, and the outputs. */
    MAIN,
    /** The deletions that were kept. */
    LATE
  }

  /** Which deletions wait for the late pass, unless one of the root's own changes needs them. */
  public enum Kept {
    NOTHING,
    /** Those that {@code create_before_destroy} puts last. */
    SUPERSEDED,
    EVERYTHING
  }
}
