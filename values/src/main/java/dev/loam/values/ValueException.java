package dev.loam.values;

/**
 * A value that cannot be converted, computed, encoded or decoded. The message is a lower-case
 * clause without the path, and never quotes the value.
 */
public class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final transient ValuePath path;

  public ValueException(String message) {
    this(message, ValuePath.ROOT);
  }

  public ValueException(String message, ValuePath path) {
    super(message, null, false, false);
    this.reason = message;
    this.path = path;
  }

  @Override
  public String getMessage() {
    return reason;
  }

  public ValuePath path() {
    return path;
  }

  /** The message, after the path if there is one. */
  public String describe() {
    return path.isRoot() ? reason : "at " + path + ", " + reason;
  }

  /** The same failure as seen from the container one step further out. */
  @Internal
  public ValueException inside(ValuePath.Step step) {
    return new ValueException(reason, ValuePath.ROOT.append(step).append(path));
  }
}
