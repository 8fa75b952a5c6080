package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import java.util.List;

/**
 * A provider's answer. Beside an error the value may be null or partial. A diagnostic names its
 * attribute by path.
 */
public record Reply<T>(T value, List<Diagnostic> diagnostics) {
  public static <T> Reply<T> of(T value) {
    return new Reply<>(value, List.of());
  }

  public boolean failed() {
    return !diagnostics.isEmpty() && diagnostics.stream().anyMatch(Diagnostic::isError);
  }
}
