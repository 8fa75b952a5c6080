package dev.loam.values;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads decimal text as a number of full precision. */
final class NumberParser {
  /** Later digits are far too small to show in 512 bits. */
  private static final int MAX_DIGITS = 2000;

  private NumberParser() {}

  private static final class Syntax {
    static final Pattern NUMBER =
        Pattern.compile("[+-]?(\\d*+)\\.?+(\\d*+)(?:([eEpP])([+-]?)0*(\\d{1,9}))?");
    static final Pattern INFINITY = Pattern.compile("[+-]?[Ii]nf");
  }

  static @Nullable NumberValue parse(String text) {
    if (isShortInteger(text)) {
      return NumberValue.ofLong(Long.parseLong(text), NumberValue.PRECISION);
    }
    boolean negative = text.startsWith("-");
    Matcher parts = Syntax.NUMBER.matcher(text);
    if (!parts.matches()) {
      return Syntax.INFINITY.matcher(text).matches() ? NumberValue.infinity(negative) : null;
    }
    String digits = parts.group(1) + parts.group(2);
    int start = 0;
    while (start < digits.length() && digits.charAt(start) == '0') {
      start++;
    }
    if (start == digits.length()) {
      return digits.isEmpty() ? null : NumberValue.zero(negative, NumberValue.PRECISION);
    }
    int written = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(4) + parts.group(5));
    int twos = "p".equalsIgnoreCase(parts.group(3)) ? written : 0;
    int end = Math.min(digits.length(), start + MAX_DIGITS);
    long tens = (long) written - twos + parts.group(1).length() - end;
    if (Math.abs(tens + (end - start - 1) + (long) (twos * 0.30103))
        > NumberValue.MAX_DECIMAL_EXPONENT) {
      return null;
    }
    BigInteger whole = new BigInteger((negative ? "-" : "") + digits.substring(start, end));
    BigInteger fives = BigInteger.valueOf(5).pow((int) Math.abs(tens));
    return tens >= 0
        ? NumberValue.round(whole.multiply(fives), (int) tens + twos, NumberValue.PRECISION)
        : Arithmetic.quotient(whole, fives, (int) tens + twos, NumberValue.PRECISION);
  }

  private static boolean isShortInteger(String text) {
    if (text.isEmpty() || text.length() > 18) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }
}
