package dev.loam.hcl.parser;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.Range;

/** Abandons the construct being parsed. */
final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;
  private final boolean fatal;

  SyntaxException(String summary, String detail, Range range) {
    this(Diagnostic.error(summary, detail, range), false);
  }

  private SyntaxException(Diagnostic diagnostic, boolean fatal) {
    super(null, null, false, false);
    this.diagnostic = diagnostic;
    this.fatal = fatal;
  }

  static SyntaxException tooDeep(Range range) {
    String detail =
        "Blocks, brackets and expressions may nest "
            + Limits.NESTING_DEPTH
            + " levels deep. Move the inner parts into local values.";
    return new SyntaxException(Diagnostic.error("Nesting is too deep", detail, range), true);
  }

  Diagnostic diagnostic() {
    return diagnostic;
  }

  /** Whether the rest of the file is abandoned too. */
  boolean fatal() {
    return fatal;
  }
}
