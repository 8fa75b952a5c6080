package dev.loam.values;

import static dev.loam.values.NumberValue.infinity;
import static dev.loam.values.NumberValue.ofLong;
import static dev.loam.values.NumberValue.round;
import static dev.loam.values.NumberValue.zero;

import java.math.BigInteger;

/** The binary operations on numbers. Each takes a short cut where both operands are longs. */
final class Arithmetic {
  private Arithmetic() {}

  static NumberValue add(NumberValue left, NumberValue right, int bits) {
    if (left.isInfinite() || right.isInfinite()) {
      if (left.isInfinite() && right.isInfinite() && left.signum() != right.signum()) {
        throw new ValueException("opposite infinities have no sum");
      }
      return left.isInfinite() ? left : right;
    }
    if (left.isLong() && right.isLong() && bits >= 64) {
      long sum = left.small() + right.small();
      if (((left.small() ^ sum) & (right.small() ^ sum)) >= 0) {
        return ofLong(sum, bits);
      }
    }
    if (left.signum() == 0 && right.signum() == 0) {
      return zero(left.hasMinusSign() && right.hasMinusSign(), bits);
    }
    int scale = Math.min(left.exponent(), right.exponent());
    return round(left.scaledTo(scale).add(right.scaledTo(scale)), scale, bits);
  }

  static NumberValue multiply(NumberValue left, NumberValue right) {
    int bits = Math.max(left.precision(), right.precision());
    boolean negative = left.hasMinusSign() != right.hasMinusSign();
    boolean zero = left.signum() == 0 || right.signum() == 0;
    if (left.isInfinite() || right.isInfinite()) {
      if (zero) {
        throw new ValueException("zero times infinity is undefined");
      }
      return infinity(negative);
    }
    if (zero) {
      return zero(negative, bits);
    }
    if (left.isLong() && right.isLong() && bits >= 64) {
      long product = left.small() * right.small();
      if (Math.multiplyHigh(left.small(), right.small()) == product >> 63) {
        return ofLong(product, bits);
      }
    }
    NumberValue product =
        round(
            left.mantissa().multiply(right.mantissa()),
            left.exponent() + right.exponent(),
            NumberValue.PRECISION);
    BigInteger magnitude = product.mantissa().abs();
    int needed = magnitude.bitLength() - magnitude.getLowestSetBit();
    return round(product.mantissa(), product.exponent(), Math.max(bits, needed));
  }

  static NumberValue divide(NumberValue left, NumberValue right) {
    int bits = Math.max(left.precision(), right.precision());
    boolean negative = left.hasMinusSign() != right.hasMinusSign();
    if (left.signum() == 0 && right.signum() == 0) {
      throw new ValueException("zero divided by zero is undefined");
    }
    if (left.isInfinite() && right.isInfinite()) {
      throw new ValueException("infinity divided by infinity is undefined");
    }
    if (left.isInfinite() || right.signum() == 0) {
      return infinity(negative);
    }
    if (left.signum() == 0 || right.isInfinite()) {
      return zero(negative, bits);
    }
    if (left.isLong() && right.isLong() && right.small() > 0 && left.small() % right.small() == 0) {
      return ofLong(left.small() / right.small(), bits);
    }
    return quotient(left.mantissa(), right.mantissa(), left.exponent() - right.exponent(), bits);
  }

  /** Rounds the quotient times two to the exponent. */
  static NumberValue quotient(BigInteger dividend, BigInteger divisor, int exponent, int bits) {
    int shift = Math.max(0, bits + 3 + divisor.bitLength() - dividend.bitLength());
    BigInteger[] result = dividend.shiftLeft(shift).divideAndRemainder(divisor);
    // One more bit records an inexact division, so that it is never taken for a tie.
    int sticky = result[1].signum() == 0 ? 0 : result[0].signum();
    return round(
        result[0].shiftLeft(1).add(BigInteger.valueOf(sticky)), exponent - shift - 1, bits);
  }

  static NumberValue modulo(NumberValue left, NumberValue right) {
    if (left.isInfinite() || right.isInfinite()) {
      throw new ValueException("a remainder needs finite numbers");
    }
    if (right.signum() == 0) {
      return left;
    }
    int bits = left.precision();
    if (left.isLong() && right.isLong() && bits >= 64) {
      return ofLong(left.small() % right.small(), bits);
    }
    BigInteger times = round(divide(left, right).toBigInteger(), 0, bits).toBigInteger();
    return add(
        left, round(times.multiply(right.mantissa()), right.exponent(), bits).negate(), bits);
  }
}
