package dev.loam.cli.flags;

import java.util.List;

/** The flags that change what text a command prints, and nothing that it does. */
public final class DisplayFlags {
  public static final Flag COMPACT_WARNINGS =
      Flag.toggle("compact-warnings", "Give only the summary of each warning.");
  public static final Flag CONSOLIDATE_WARNINGS =
      Flag.toggle("consolidate-warnings", "With -consolidate-warnings=false, list every warning.");
  public static final Flag CONSOLIDATE_ERRORS =
      Flag.toggle(
          "consolidate-errors",
          "Show only the first of the errors that share a summary. With false, list every error.");
  public static final Flag DEPRECATION =
      Flag.valued(
          "deprecation",
          "module:WHICH",
          "Warn of deprecated variables and outputs in all modules, in local ones, or in none.");
  public static final Flag CONCISE = Flag.toggle("concise", "Print no progress lines.");
  public static final Flag SHOW_SENSITIVE =
      Flag.toggle("show-sensitive", "Print sensitive values. Errors and logs still hide them.");

  /** For every command that may have much to report. */
  public static final List<Flag> DIAGNOSTICS =
      List.of(COMPACT_WARNINGS, CONSOLIDATE_WARNINGS, CONSOLIDATE_ERRORS);

  /** For those that walk the configuration. */
  public static final List<Flag> PROGRESS =
      List.of(CONCISE, DEPRECATION, COMPACT_WARNINGS, CONSOLIDATE_WARNINGS, CONSOLIDATE_ERRORS);

  private DisplayFlags() {}
}
