package dev.loam.hcl.source;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects diagnostics from any thread, in order of arrival, and drops exact repeats. */
public final class Diagnostics {
  private final Set<Diagnostic> collected = new LinkedHashSet<>();
  private boolean errors;

  public synchronized void add(Diagnostic diagnostic) {
    collected.add(diagnostic);
    errors |= diagnostic.isError();
  }

  public void addAll(Iterable<Diagnostic> diagnostics) {
    diagnostics.forEach(this::add);
  }

  public void error(String summary, String detail, @Nullable Range range) {
    add(Diagnostic.error(summary, detail, range));
  }

  public void warning(String summary, String detail, @Nullable Range range) {
    add(Diagnostic.warning(summary, detail, range));
  }

  public synchronized boolean hasErrors() {
    return errors;
  }

  public synchronized List<Diagnostic> list() {
    return List.copyOf(collected);
  }

  /** Throws everything collected, warnings included, if any of it is an error. */
  public void throwIfErrors() {
    if (hasErrors()) {
      throw new DiagnosticException(list());
    }
  }

  @Override
  public String toString() {
    return list().toString();
  }
}
