package dev.loam.model.process;

import dev.loam.model.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a program ended.
 *
 * @param failure what went wrong, to follow the program's name, as in "ended with status 2"
 * @param errors the end of its standard error, unless it succeeded or the user has seen that
 */
public record ProgramOutcome(String name, @Nullable String failure, Bytes output, String errors) {
  /** Its output. A failure quotes its errors, but never its output, which may be a secret. */
  public byte[] orThrow() throws IOException {
    if (failure == null) {
      return output.array();
    }
    throw new IOException(
        name + " " + failure + (errors.isEmpty() ? "" : ":\n" + errors.indent(2).stripTrailing()));
  }
}
