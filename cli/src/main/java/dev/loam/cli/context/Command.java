package dev.loam.cli.context;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Usage;

/**
 * One command. A failure is a {@link DiagnosticException}, which is reported and gives exit status
 * 1.
 */
public interface Command {
  Usage usage();

  /** Returns the exit status. */
  int run(Context context, Arguments arguments);
}
