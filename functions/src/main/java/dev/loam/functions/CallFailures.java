package dev.loam.functions;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;

/** Reports errors from inside a function's own evaluation as the failure of the call. */
final class CallFailures {
  private CallFailures() {}

  /** Fails on account of an argument if there are errors. */
  static void blame(int argument, Diagnostics diagnostics) {
    if (diagnostics.hasErrors()) {
      throw new FunctionException(argument, "it has errors" + list(diagnostics));
    }
  }

  /** A colon, then one line for each error, without the last full stop. */
  static String list(Diagnostics diagnostics) {
    StringBuilder text = new StringBuilder(":");
    for (Diagnostic error : diagnostics.list()) {
      if (error.isError()) {
        text.append("\n- ")
            .append(error.range() == null ? "" : error.range() + ": ")
            .append(error.summary())
            .append(". ")
            .append(error.detail());
      }
    }
    return text.charAt(text.length() - 1) == '.'
        ? text.substring(0, text.length() - 1)
        : text.toString();
  }
}
