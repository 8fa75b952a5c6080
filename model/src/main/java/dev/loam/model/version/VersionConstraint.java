package dev.loam.model.version;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Conditions on a version, all of which must hold. It prints as a lock file spells it. */
public record VersionConstraint(List<Term> terms) {
  public static final VersionConstraint ANY = new VersionConstraint(List.of());

  private static final Pattern TERM = Pattern.compile("(~>|>=|<=|!=|[=<>]|)\\s*(([^-+]*).*)");

  /** In the order in which a lock file lists terms of the same version. */
  public enum Operator {
    GREATER("> "),
    AT_LEAST(">= "),
    EQUAL(""),
    /** {@code ~> 1.2.3} */
    SAME_MINOR("~> "),
    /** {@code ~> 1.2} */
    SAME_MAJOR("~> "),
    /** {@code ~> 1}: like {@code ~> 1.0} for a provider, but like {@code >= 1} elsewhere. */
    MAJOR_ALONE("~> "),
    AT_MOST("<= "),
    LESS("< "),
    NOT_EQUAL("!= ");

    private final String prefix;

    Operator(String prefix) {
      this.prefix = prefix;
    }
  }

  /** One condition. */
  public record Term(Operator operator, Version version) {
    boolean holds(Version candidate, boolean provider) {
      int order = candidate.compareTo(version);
      boolean sameMajor = candidate.major() == version.major();
      return switch (operator) {
        case GREATER -> order > 0;
        case AT_LEAST -> order >= 0;
        case EQUAL -> order == 0;
        case SAME_MINOR -> order >= 0 && sameMajor && candidate.minor() == version.minor();
        case SAME_MAJOR -> order >= 0 && sameMajor;
        case MAJOR_ALONE -> order >= 0 && (sameMajor || !provider);
        case AT_MOST -> order <= 0;
        case LESS -> order < 0;
        case NOT_EQUAL -> order != 0;
      };
    }

    @Override
    public String toString() {
      boolean twoParts = operator == Operator.SAME_MAJOR || operator == Operator.MAJOR_ALONE;
      return operator.prefix
          + (twoParts ? version.toString().replaceFirst("^(\\d+\\.\\d+)\\.\\d+", "$1") : version);
    }
  }

  public VersionConstraint {
    terms =
        terms.stream()
            .distinct()
            .sorted(Comparator.comparing(Term::version).thenComparing(Term::operator))
            .toList();
  }

  /** Reads terms joined by commas, or throws a {@link DiagnosticException} without a range. */
  public static VersionConstraint parse(String text) {
    return text.isBlank()
        ? ANY
        : new VersionConstraint(
            Arrays.stream(text.split(",", -1)).map(term -> term(term.strip(), text)).toList());
  }

  /** The constraint that holds where all of the given ones do. */
  public static VersionConstraint parseAll(Collection<String> texts) {
    return new VersionConstraint(
        texts.stream().flatMap(text -> parse(text).terms.stream()).toList());
  }

  private static Term term(String term, String whole) {
    Matcher parts = TERM.matcher(term);
    Version version = parts.matches() ? Version.tryParse(parts.group(2)) : null;
    if (version == null) {
      throw new DiagnosticException(
          "Invalid version constraint",
          Literals.quote(whole)
              + " must be versions joined by commas, each after one of =, !=, >, >=, <, <= or ~>,"
              + " as in \">= 1.2, < 2.0\".");
    }
    long dots = parts.group(3).chars().filter(c -> c == '.').count();
    Operator operator =
        switch (parts.group(1)) {
          case ">" -> Operator.GREATER;
          case ">=" -> Operator.AT_LEAST;
          case "<" -> Operator.LESS;
          case "<=" -> Operator.AT_MOST;
          case "!=" -> Operator.NOT_EQUAL;
          case "~>" ->
              dots == 0
                  ? Operator.MAJOR_ALONE
                  : dots == 1 ? Operator.SAME_MAJOR : Operator.SAME_MINOR;
          default -> Operator.EQUAL;
        };
    return new Term(operator, version);
  }

  public VersionConstraint and(VersionConstraint other) {
    return new VersionConstraint(Stream.concat(terms.stream(), other.terms.stream()).toList());
  }

  /** Whether a provider's version fits. A prerelease does only where it is named exactly. */
  public boolean allows(Version version) {
    return allows(version, true);
  }

  private boolean allows(Version version, boolean provider) {
    boolean eligible =
        !version.isPrerelease()
            || terms.stream()
                .anyMatch(term -> term.operator == Operator.EQUAL && term.holds(version, provider));
    return eligible && terms.stream().allMatch(term -> term.holds(version, provider));
  }

  /** Whether the version of a module, or of the engine, fits. See {@link Operator#MAJOR_ALONE}. */
  public boolean allowsModule(Version version) {
    return allows(version, false);
  }

  @Override
  public String toString() {
    return terms.stream().map(Term::toString).distinct().collect(Collectors.joining(", "));
  }
}
