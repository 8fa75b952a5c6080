package dev.loam.cli.inspect;

import dev.loam.cli.context.Context;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;

/** The error of a command that is asked to describe an empty folder. */
final class NoConfiguration {
  private NoConfiguration() {}

  /** Gives the configuration back if it has any file. */
  static Configuration refuse(Context context, Configuration configuration) {
    if (configuration.files().isEmpty()) {
      throw new DiagnosticException(
          Phrase.NO_CONFIGURATION.toString(),
          "There is no .tf file in " + context.workingDirectory() + ".");
    }
    return configuration;
  }
}
