package dev.loam.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes numbers in decimal. */
final class NumberText {
  private NumberText() {}

  static BigDecimal exact(BigInteger mantissa, int exponent) {
    return exponent >= 0
        ? new BigDecimal(mantissa.shiftLeft(exponent))
        : new BigDecimal(mantissa.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
  }

  static String format(NumberValue number, char style, int digits) {
    if (number.isInfinite()) {
      return number.signum() < 0 ? "-Inf" : "+Inf";
    }
    BigDecimal value =
        digits < 0 ? shortest(number) : exact(number.mantissa().abs(), number.exponent());
    String text =
        switch (style) {
          case 'f' ->
              (digits < 0 ? value : value.setScale(digits, RoundingMode.HALF_EVEN)).toPlainString();
          case 'e' ->
              digits < 0
                  ? scientific(value, 0)
                  : scientific(significant(value, digits + 1), digits);
          case 'g' -> general(value, digits);
          default -> throw new IllegalArgumentException("style " + style);
        };
    return number.hasMinusSign() ? "-" + text : text;
  }

  private static BigDecimal significant(BigDecimal value, int digits) {
    return value.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
  }

  private static String general(BigDecimal exact, int digits) {
    BigDecimal value = digits < 0 ? exact : significant(exact, Math.max(1, digits));
    int power = value.precision() - value.scale() - 1;
    return power < -4 || power >= (digits < 0 ? 6 : Math.max(1, digits))
        ? scientific(value, 0)
        : value.toPlainString();
  }

  private static String scientific(BigDecimal value, int minimumFraction) {
    String digits = value.unscaledValue().toString();
    int power = digits.length() - value.scale() - 1;
    String fraction =
        digits.substring(1) + "0".repeat(Math.max(0, minimumFraction - digits.length() + 1));
    return digits.charAt(0)
        + (fraction.isEmpty() ? "" : "." + fraction)
        + (power < 0 ? "e-" : "e+")
        + (Math.abs(power) < 10 ? "0" : "")
        + Math.abs(power);
  }

  /** The decimal of fewest digits within half a unit in the last place of the magnitude. */
  private static BigDecimal shortest(NumberValue number) {
    BigInteger magnitude = number.mantissa().abs();
    if (magnitude.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int shift = number.precision() + 1 - magnitude.bitLength();
    BigInteger halves = magnitude.shiftLeft(shift);
    int twos = number.exponent() - shift;
    // Count in a power of ten that is safely smaller than the half unit.
    int tens = (int) Math.floor(twos * Math.log10(2)) - 2;
    BigInteger fives = BigInteger.valueOf(5).pow(Math.abs(tens));
    BigInteger up = (tens < 0 ? fives : BigInteger.ONE).shiftLeft(Math.max(0, twos - tens));
    BigInteger down = (tens < 0 ? BigInteger.ONE : fives).shiftLeft(Math.max(0, tens - twos));
    // An even mantissa wins ties, so it owns the ends of its interval.
    BigInteger open = halves.testBit(1) ? BigInteger.ONE : BigInteger.ZERO;
    BigInteger middle = halves.multiply(up);
    String below = middle.subtract(up).add(open).subtract(BigInteger.ONE).divide(down).toString();
    String highest = middle.add(up).subtract(open).divide(down).toString();
    int shared = 0;
    while (below.length() == highest.length() && below.charAt(shared) == highest.charAt(shared)) {
      shared++;
    }
    int dropped = highest.length() - shared - 1;
    BigInteger unit = BigInteger.TEN.pow(dropped);
    BigInteger nearest =
        new BigDecimal(middle)
            .divide(new BigDecimal(down.multiply(unit)), 0, RoundingMode.HALF_EVEN)
            .toBigInteger();
    String digits =
        nearest
            .max(new BigInteger(below).divide(unit).add(BigInteger.ONE))
            .min(new BigInteger(highest.substring(0, shared + 1)))
            .toString();
    int length = digits.length();
    while (digits.charAt(length - 1) == '0') {
      length--;
    }
    return new BigDecimal(
        new BigInteger(digits.substring(0, length)), length - digits.length() - dropped - tens);
  }
}
