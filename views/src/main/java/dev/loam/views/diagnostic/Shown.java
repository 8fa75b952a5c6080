package dev.loam.views.diagnostic;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.run.Secrets;

/**
 * Secrets were masked as each diagnostic was made, apart from the credentials that servers echo.
 */
public final class Shown {
  private Shown() {}

  public static Diagnostic of(Diagnostic diagnostic, Secrets secrets) {
    return diagnostic.address() == null
        ? diagnostic.reworded(secrets::maskCredentials)
        : diagnostic;
  }
}
