package dev.loam.storage.remote;

import dev.loam.cloud.Source;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.net.http.Exchange;
import dev.loam.storage.store.Blobs;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns the failures of requests into errors for people. {@code what} completes "Cannot ...". */
public final class Remote {
  private Remote() {}

  public static <T extends @Nullable Object> T attempt(String what, Source<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw failure(what, e, false);
    }
  }

  /** Throws only if no answer comes at all. */
  public static StoreAnswer send(String what, Exchange request) {
    return new StoreAnswer(what, attempt(what, request::send));
  }

  /** A {@code refusal} is one of permission, which another try would not mend. */
  public static DiagnosticException failure(String what, IOException cause, boolean refusal) {
    String reason = String.valueOf(cause.getMessage());
    String detail =
        (reason.matches("(?s)(the|a|there) .*")
                ? Character.toUpperCase(reason.charAt(0)) + reason.substring(1)
                : reason)
            + (reason.endsWith(".") || reason.contains("\n") ? "" : ".");
    return refusal
        ? new Blobs.Refused("Cannot " + what, detail)
        : new DiagnosticException("Cannot " + what, detail);
  }
}
