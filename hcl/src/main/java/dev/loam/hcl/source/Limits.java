package dev.loam.hcl.source;

import dev.loam.values.Internal;

/** Bounds on source text, far above real use, past which it is refused. */
@Internal
public final class Limits {
  /** The largest source file, in bytes. */
  public static final int FILE_BYTES = 64 * 1024 * 1024;

  /** How deeply blocks, brackets, templates and conditionals may nest, all counted together. */
  public static final int NESTING_DEPTH = 256;

  /** How many syntax errors are reported for one file before the rest of it is skipped. */
  public static final int SYNTAX_ERRORS = 100;

  private Limits() {}
}
