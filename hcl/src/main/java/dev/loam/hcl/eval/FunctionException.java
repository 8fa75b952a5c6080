package dev.loam.hcl.eval;

import dev.loam.values.Internal;
import dev.loam.values.Value;
import java.util.List;

/** A call that failed. The message is a clause in lower case, without a full stop. */
public class FunctionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What of the arguments a message may hold. */
  private enum Quotes {
    NOTHING,
    UNMARKED_PARTS,
    ANYTHING
  }

  private final int argument;
  private final Quotes quotes;

  /** A failure that no single argument is to blame for. */
  public FunctionException(String message) {
    this(-1, message);
  }

  public FunctionException(int argument, String message) {
    this(argument, message, Quotes.ANYTHING);
  }

  private FunctionException(int argument, String message, Quotes quotes) {
    super(message, null, false, false);
    this.argument = argument;
    this.quotes = quotes;
  }

  /** A failure whose message holds no part of any argument, so it is shown even for secret ones. */
  public static FunctionException quotingNothing(int argument, String message) {
    return new FunctionException(argument, message, Quotes.NOTHING);
  }

  /** For a function that gets its arguments with their marks, and quotes no marked part. */
  @Internal
  public static FunctionException mindingMarks(int argument, String message) {
    return new FunctionException(argument, message, Quotes.UNMARKED_PARTS);
  }

  /** {@code hidden} says that an argument may be secret without having a mark. */
  boolean mayReveal(List<Value> arguments, boolean hidden) {
    return switch (quotes) {
      case NOTHING -> false;
      case UNMARKED_PARTS -> hidden;
      case ANYTHING -> hidden || arguments.stream().anyMatch(Value::containsMarks);
    };
  }

  /** The index of the argument at fault, or -1. */
  public int argument() {
    return argument;
  }
}
