package dev.loam.cli.context;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import java.util.List;

/**
 * One command. A failure is a {@link DiagnosticException}, which is reported and gives exit status
 * 1.
 */
public interface Command {
  Usage usage();

  /** Returns the exit status. */
  int run(Context context, Arguments arguments);

  /** Reports a command line that cannot be read, but that asks for JSON. */
  default void reportAsJson(Context context, List<Diagnostic> misuse) {
    if (usage().flags().contains(Flags.JSON_EVENTS)) {
      context.startJsonView();
    }
    context.report(misuse);
  }
}
