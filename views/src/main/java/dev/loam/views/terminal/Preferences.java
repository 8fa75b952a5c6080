package dev.loam.views.terminal;

import dev.loam.hcl.source.Diagnostic;
import java.util.function.Predicate;

/**
 * What the user asked to see in text. JSON is the same whatever these say.
 *
 * @param concise leaves out the progress of operations
 * @param showSensitive reveals values in diffs, state and outputs, but never in errors or logs
 * @param wanted false for a warning that is to be left out
 */
public record Preferences(
    boolean concise,
    boolean showSensitive,
    boolean compactWarnings,
    Grouping warnings,
    Grouping errors,
    Predicate<Diagnostic> wanted) {
  public static final Preferences DEFAULT =
      new Preferences(false, false, false, Grouping.ALIKE, Grouping.ALIKE, _ -> true);

  /** Which diagnostics are shown as one. */
  public enum Grouping {
    NONE,
    ALIKE,
    BY_SUMMARY
  }
}
