package dev.loam.engine.explain;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.explain.Explanation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets a chain of causes go on in the root of an estate that an output comes from. */
public interface OtherRoots {
  OtherRoots NONE = new OtherRoots() {};

  /**
   * A root that a value comes from.
   *
   * @param output absent if it may be any
   * @param place names that root's files as the reader would
   */
  record Upstream(
      String root, @Nullable String output, Explainer explainer, Explanation.Places place) {}

  default @Nullable Upstream ofLink(InstanceAddress link) {
    return null;
  }

  default List<Upstream> ofVariable(String name) {
    return List.of();
  }
}
