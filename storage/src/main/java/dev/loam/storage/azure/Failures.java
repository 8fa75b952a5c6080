package dev.loam.storage.azure;

import dev.loam.hcl.source.DiagnosticException;
import java.util.function.Supplier;

/** Turns what the SDK throws into errors for people. */
final class Failures {
  private Failures() {}

  /**
   * The SDK wraps what it meets in plain runtime exceptions. {@code what} completes "Cannot ...".
   */
  static <T> T attempt(String what, String where, Supplier<T> request) {
    try {
      return request.get();
    } catch (DiagnosticException e) {
      throw e;
    } catch (RuntimeException e) {
      throw e.getCause() instanceof DiagnosticException inner
          ? inner
          : new DiagnosticException("Cannot " + what, where + ": " + e.getMessage());
    }
  }
}
