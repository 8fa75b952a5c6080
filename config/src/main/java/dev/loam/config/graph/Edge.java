package dev.loam.config.graph;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a node waits for another.
 *
 * @param reference the text that makes it; absent where the structure of the configuration does
 */
public record Edge(Node target, Kind kind, @Nullable Traversal reference, Range range) {
  public enum Kind {
    REFERENCE,
    DEPENDS_ON,
    /** A reference in an import block, which only a plan follows. */
    IMPORT,
    /** From a resource, or its triggers, to an action that they name. */
    TRIGGER,
    STRUCTURE
  }

  /** The instance that a reference to a resource names with a literal index. */
  public @Nullable InstanceKey key() {
    return reference != null && Reference.parse(reference) instanceof Reference.ToResource resource
        ? resource.key()
        : null;
  }
}
