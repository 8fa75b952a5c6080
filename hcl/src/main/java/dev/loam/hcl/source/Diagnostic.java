package dev.loam.hcl.source;

import dev.loam.values.Internal;
import dev.loam.values.ValuePath;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning for the user.
 *
 * @param address the object being worked on, such as a resource instance
 * @param path the part of that object's configuration that is meant
 * @param evidence what a provider that reports an error had been given
 */
public record Diagnostic(
    Severity severity,
    String summary,
    String detail,
    @Nullable Range range,
    List<Fact> facts,
    @Internal @Nullable String address,
    @Internal @Nullable ValuePath path,
    @Internal @Nullable Evidence evidence) {

  /** Whether the work can go on. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** A value involved, such as "var.size" and "is 3". It never shows a sensitive value. */
  public record Fact(String subject, String statement) {}

  @Internal
  public Diagnostic {
    facts = List.copyOf(facts);
  }

  public static Diagnostic error(String summary, String detail) {
    return error(summary, detail, null);
  }

  public static Diagnostic error(String summary, String detail, @Nullable Range range) {
    return new Diagnostic(Severity.ERROR, summary, detail, range, List.of(), null, null, null);
  }

  public static Diagnostic warning(String summary, String detail) {
    return warning(summary, detail, null);
  }

  public static Diagnostic warning(String summary, String detail, @Nullable Range range) {
    return error(summary, detail, range).asWarning();
  }

  public Diagnostic withRange(@Nullable Range place) {
    return new Diagnostic(severity, summary, detail, place, facts, address, path, evidence);
  }

  public Diagnostic withFacts(List<Fact> involved) {
    return new Diagnostic(severity, summary, detail, range, involved, address, path, evidence);
  }

  @Internal
  public Diagnostic withAddress(@Nullable String object) {
    return new Diagnostic(severity, summary, detail, range, facts, object, path, evidence);
  }

  @Internal
  public Diagnostic withPath(@Nullable ValuePath part) {
    return new Diagnostic(severity, summary, detail, range, facts, address, part, evidence);
  }

  @Internal
  public Diagnostic withEvidence(Evidence given) {
    return new Diagnostic(severity, summary, detail, range, facts, address, path, given);
  }

  /** With the change made to its summary and to its detail. */
  @Internal
  public Diagnostic reworded(UnaryOperator<String> change) {
    return new Diagnostic(
        severity,
        change.apply(summary),
        change.apply(detail),
        range,
        facts,
        address,
        path,
        evidence);
  }

  public Diagnostic asWarning() {
    return new Diagnostic(Severity.WARNING, summary, detail, range, facts, address, path, evidence);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  @Override
  public String toString() {
    return (range == null ? "" : range + ": ") + summary + (detail.isEmpty() ? "" : ": " + detail);
  }
}
