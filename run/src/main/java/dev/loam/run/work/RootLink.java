package dev.loam.run.work;

/**
 * One reason why a root is ordered after another.
 *
 * @param through the data source's block, or the variable's name
 * @param place the file and the line that make it
 */
public record RootLink(String reader, String upstream, Kind kind, String through, String place) {
  public enum Kind {
    DATA,
    VARIABLE,
    AFTER,
    /** A data source that is only in the state by now. It orders deletions, and nothing else. */
    FORMER
  }
}
