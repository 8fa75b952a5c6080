package dev.loam.model.run;

import dev.loam.hcl.source.Diagnostic;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** Turns a fault in loam itself into something that a user can report. */
public final class InternalErrors {
  private InternalErrors() {}

  /** The whole trace goes to the log; {@code doing} follows "while". */
  public static Diagnostic describe(Throwable fault, String doing, Log log) {
    StringWriter trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    log.write(Log.Level.ERROR, log.quote(trace.toString()));
    if (fault instanceof OutOfMemoryError) {
      return Diagnostic.error(
          "Out of memory",
          "loam ran out of memory while " + doing + ". LOAM_JAVA_OPTIONS=-Xmx8g raises its limit.");
    }
    if (fault instanceof StackOverflowError) {
      return Diagnostic.error(
          "Nested too deeply",
          "loam ran out of stack while "
              + doing
              + ". If no value or type there is nested hundreds of levels deep, please report it.");
    }
    String place =
        Arrays.stream(fault.getStackTrace())
            .filter(
                frame -> frame.getClassName().startsWith("dev.loam.") && frame.getLineNumber() > 0)
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("");
    return Diagnostic.error(
        "Internal error",
        "loam met a fault of its own while %s: %s%s.\n\nPlease report it. TF_LOG=error shows the whole trace."
            .formatted(doing, log.quote(fault.toString()), place));
  }
}
