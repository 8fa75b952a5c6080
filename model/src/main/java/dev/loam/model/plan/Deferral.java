package dev.loam.model.plan;

/**
 * Something that a plan leaves for a later round.
 *
 * @param subject its name in the configuration; for a deletion, the object's address
 * @param reason a clause that says why, with a file and a line where there is one
 */
public record Deferral(Kind kind, String subject, String reason) {
  /** A {@code VALUE} is a variable, a local or the like, which readers are not told about. */
  public enum Kind {
    RESOURCE,
    MODULE,
    PROVIDER,
    OUTPUT,
    VALUE,
    DELETION
  }
}
