package dev.loam.storage.format;

import org.jspecify.annotations.Nullable;

/** Stored bytes that cannot be read. The message is a clause that follows "because". */
public final class FormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FormatException(String reason) {
    super(reason, null, false, false);
  }

  public static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw new FormatException("a \"" + name + "\" is missing");
    }
    return value;
  }
}
