package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.values.Durations;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads timestamps and durations. Failures blame the argument at the given index. */
final class Timestamps {
  private static final Pattern STRICT =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d+))?(?:Z|([+-])([01]\\d|2[0-3]):([0-5]\\d))");
  private static final Pattern LENIENT =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d?):(\\d\\d):(\\d\\d)(?:[.,](\\d+))?(?:Z|([+-])([01]\\d|2[0-4]):([0-5]\\d|60))");

  private Timestamps() {}

  static Timestamp parse(String text, int argument) {
    return parse(STRICT.matcher(text), argument);
  }

  /** Also takes one-digit hours and a decimal comma, as {@code timecmp} does. */
  static Timestamp parseLeniently(String text, int argument) {
    return parse(LENIENT.matcher(text), argument);
  }

  private static Timestamp parse(Matcher parts, int argument) {
    if (!parts.matches()) {
      throw refusal(argument, "it is not an RFC 3339 timestamp, such as 2024-05-31T14:00:00Z");
    }
    IntUnaryOperator field =
        group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    int nanoseconds =
        Integer.parseInt(
            (Objects.requireNonNullElse(parts.group(7), "") + "000000000").substring(0, 9));
    int offset = field.applyAsInt(9) * 60 + field.applyAsInt(10);
    try {
      return new Timestamp(
          LocalDateTime.of(
              field.applyAsInt(1),
              field.applyAsInt(2),
              field.applyAsInt(3),
              field.applyAsInt(4),
              field.applyAsInt(5),
              field.applyAsInt(6),
              nanoseconds),
          "-".equals(parts.group(8)) ? -offset : offset);
    } catch (DateTimeException failure) {
      throw refusal(argument, "there is no such date or time of day");
    }
  }

  static String format(Timestamp time) {
    return DateLayout.format("YYYY-MM-DD'T'hh:mm:ssZ", time);
  }

  static long nanoseconds(String duration, int argument) {
    BigInteger total = Durations.nanoseconds(duration);
    if (total == null) {
      throw new FunctionException(
          argument, "it is not a duration such as 1h30m; the units are ns, us, ms, s, m and h");
    }
    if (total.bitLength() > 63) {
      throw new FunctionException(argument, "a duration cannot exceed about 292 years");
    }
    return total.longValue();
  }
}
