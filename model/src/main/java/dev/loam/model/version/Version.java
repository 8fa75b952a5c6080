package dev.loam.model.version;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A version such as {@code 1.2.3-beta1+build}. Parts left out are zero, or empty.
 *
 * @param metadata has no part in the order
 */
public record Version(long major, long minor, long patch, String prerelease, String metadata)
    implements Comparable<Version> {
  private static final Pattern FORM =
      Pattern.compile(
          "v?(\\d{1,18})(?:\\.(\\d{1,18}))?(?:\\.(\\d{1,18}))?(?:-([0-9A-Za-z.~-]+))?(?:\\+([0-9A-Za-z.~-]+))?");

  /** Throws a {@link DiagnosticException} without a range if the text is not a version. */
  public static Version parse(String text) {
    Version version = tryParse(text);
    if (version == null) {
      throw new DiagnosticException(
          "Invalid version",
          Literals.quote(text) + " is not a version such as 1.2.3 or 1.2.3-beta1.");
    }
    return version;
  }

  public static @Nullable Version tryParse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    return new Version(
        number(parts.group(1)),
        number(parts.group(2)),
        number(parts.group(3)),
        Objects.requireNonNullElse(parts.group(4), ""),
        Objects.requireNonNullElse(parts.group(5), ""));
  }

  private static long number(@Nullable String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }

  public boolean isPrerelease() {
    return !prerelease.isEmpty();
  }

  /** The order of Semantic Versioning 2.0.0. */
  @Override
  public int compareTo(Version other) {
    int order =
        Arrays.compare(
            new long[] {major, minor, patch}, new long[] {other.major, other.minor, other.patch});
    if (order != 0) {
      return order;
    }
    if (!isPrerelease() || !other.isPrerelease()) {
      return Boolean.compare(other.isPrerelease(), isPrerelease());
    }
    return Arrays.compare(
        prerelease.split("\\.", -1),
        other.prerelease.split("\\.", -1),
        Version::compareIdentifiers);
  }

  private static int compareIdentifiers(String a, String b) {
    boolean numeric = a.chars().allMatch(Character::isDigit);
    if (numeric != b.chars().allMatch(Character::isDigit)) {
      return numeric ? -1 : 1;
    }
    return numeric && a.length() != b.length()
        ? Integer.compare(a.length(), b.length())
        : a.compareTo(b);
  }

  @Override
  public String toString() {
    return major
        + "."
        + minor
        + "."
        + patch
        + (isPrerelease() ? "-" + prerelease : "")
        + (metadata.isEmpty() ? "" : "+" + metadata);
  }
}
