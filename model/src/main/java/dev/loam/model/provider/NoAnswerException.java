package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;

/** A call was sent and no usable answer came, so what it asked for may or may not have happened. */
public final class NoAnswerException extends DiagnosticException {
  public NoAnswerException(Diagnostic diagnostic) {
    super(diagnostic);
  }
}
