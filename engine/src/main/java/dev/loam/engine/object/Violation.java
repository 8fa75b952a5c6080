package dev.loam.engine.object;

import dev.loam.values.ValuePath;

/**
 * A way in which a provider's answer breaks the rules. The problem is a clause about the attribute
 * at the path.
 */
public record Violation(ValuePath path, String problem) {
  @Override
  public String toString() {
    return (path.isRoot() ? "the object" : Parts.spell(path)) + " " + problem;
  }
}
