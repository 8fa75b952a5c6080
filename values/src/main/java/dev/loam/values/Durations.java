package dev.loam.values;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Go's notation for a length of time, such as {@code 1h30m}. */
@Internal
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("(?=\\.?\\d)(\\d{0,40})(?:\\.(\\d{0,19})\\d*+)?(ns|us|µs|μs|ms|s|m|h)");

  private Durations() {}

  /** Null if the text is not a duration. The result may be negative, or too large for a long. */
  public static @Nullable BigInteger nanoseconds(String text) {
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    BigInteger total = BigInteger.ZERO;
    if (text.substring(at).equals("0")) {
      return total;
    }
    Matcher part = PART.matcher(text);
    do {
      if (!part.region(at, text.length()).lookingAt()) {
        return null;
      }
      long unit =
          switch (part.group(3)) {
            case "h" -> 3_600_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "s" -> 1_000_000_000;
            case "ms" -> 1_000_000;
            case "ns" -> 1;
            default -> 1_000;
          };
      String fraction = Objects.requireNonNullElse(part.group(2), "");
      // Terraform scales the fraction in doubles, which can round it up.
      double scaled =
          Double.parseDouble("0" + fraction) * ((double) unit / Math.pow(10, fraction.length()));
      total =
          total
              .add(new BigInteger("0" + part.group(1)).multiply(BigInteger.valueOf(unit)))
              .add(BigInteger.valueOf((long) scaled));
      at = part.end();
    } while (at < text.length());
    return text.startsWith("-") ? total.negate() : total;
  }

  /** As a time to wait: not below zero, nor above some 292 years. Null if it is not a duration. */
  public static @Nullable Duration timeToWait(String text) {
    return nanoseconds(text) instanceof BigInteger total
        ? Duration.ofNanos(
            total.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue())
        : null;
  }
}
