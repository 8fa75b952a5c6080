package dev.loam.cli.workers;

import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.hcl.source.DiagnosticException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The flags that lead to Temporal and the store. */
final class WorkerFlags {
  static final Flag TEMPORAL =
      Flag.valued(
          "temporal",
          "HOST:PORT",
          "The Temporal service through which workers are reached. The default is LOAM_TEMPORAL.");
  static final Flag STORE =
      Flag.valued(
          "store",
          "URL",
          "The folder or s3://BUCKET/PREFIX that the client and the workers share. The default is"
              + " LOAM_STORE.");
  static final Flag TIMEOUT =
      Flag.valued(
          "worker-timeout",
          "DURATION",
          "Count a worker as lost once it has been silent for this long, and then again. The"
              + " default is 30s.");

  private WorkerFlags() {}

  /** {@code -temporal=} overrides the variable, and so runs in this process. */
  static @Nullable String given(Context context, Arguments arguments, Flag flag) {
    String value = arguments.has(flag) ? arguments.text(flag) : context.variable(variable(flag));
    return value == null || value.isBlank() ? null : value.strip();
  }

  static String required(Context context, Arguments arguments, Flag flag) {
    if (given(context, arguments, flag) instanceof String value) {
      return value;
    }
    throw new DiagnosticException(
        flag + " is required",
        "Give " + flag + "=" + flag.placeholder() + ", or set " + variable(flag) + ".");
  }

  private static String variable(Flag flag) {
    return "LOAM_" + flag.name().toUpperCase(Locale.ROOT);
  }
}
