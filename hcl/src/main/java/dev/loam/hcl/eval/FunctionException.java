package dev.loam.hcl.eval;

/** A call that failed. The message is a clause in lower case, without a full stop. */
public class FunctionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int argument;
  private final boolean quotesNothing;

  /** A failure that no single argument is to blame for. */
  public FunctionException(String message) {
    this(-1, message);
  }

  public FunctionException(int argument, String message) {
    this(argument, message, false);
  }

  private FunctionException(int argument, String message, boolean quotesNothing) {
    super(message, null, false, false);
    this.argument = argument;
    this.quotesNothing = quotesNothing;
  }

  /** A failure whose message holds no part of any argument, so it is shown even for secret ones. */
  public static FunctionException quotingNothing(int argument, String message) {
    return new FunctionException(argument, message, true);
  }

  boolean quotesNothing() {
    return quotesNothing;
  }

  /** The index of the argument at fault, or -1. */
  public int argument() {
    return argument;
  }
}
