package dev.loam.values;

import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A binary floating-point number or an infinity. Each number has a precision, which decides how
 * results round and how many digits print: 512 bits when parsed, 64 when made from a {@code long}
 * and 53 from a {@code double}. Results that are undefined or out of range throw {@link
 * ValueException}.
 */
public final class NumberValue implements Value, Comparable<NumberValue> {
  @Internal public static final int PRECISION = 512;

  /** Magnitudes stay between ten to the minus and the plus of this. */
  @Internal public static final int MAX_DECIMAL_EXPONENT = 100_000;

  private static final int MAX_BINARY_EXPONENT = 332_200;

  public static final NumberValue ZERO = of(0);
  public static final NumberValue POSITIVE_INFINITY =
      new NumberValue(Kind.INFINITE, 1, BigInteger.ZERO, 0, 53);
  public static final NumberValue NEGATIVE_INFINITY =
      new NumberValue(Kind.INFINITE, -1, BigInteger.ZERO, 0, 53);

  private enum Kind {
    /** The value is {@code small}. */
    LONG,
    /** The value is an odd {@code mantissa} times two to the {@code exponent}, and not a long. */
    BIG,
    NEGATIVE_ZERO,
    /** The sign is in {@code small}. */
    INFINITE
  }

  private final Kind kind;
  private final long small;
  private final BigInteger mantissa;
  private final int exponent;
  private final int precision;
  private @Nullable String text;

  private NumberValue(Kind kind, long small, BigInteger mantissa, int exponent, int precision) {
    this.kind = kind;
    this.small = small;
    this.mantissa = mantissa;
    this.exponent = exponent;
    this.precision = precision;
  }

  public static NumberValue of(long value) {
    return ofLong(value, 64);
  }

  public static NumberValue of(double value) {
    if (Double.isNaN(value)) {
      throw new ValueException("the result is not a real number");
    }
    if (Double.isInfinite(value)) {
      return infinity(value < 0);
    }
    if (value == 0) {
      return zero(1 / value < 0, 53);
    }
    int scale = Math.getExponent(value) - 52;
    return round(BigInteger.valueOf((long) Math.scalb(value, -scale)), scale, 53);
  }

  /** The exact integer, with as many bits of precision as it needs and at least 64. */
  public static NumberValue of(BigInteger value) {
    return round(value, 0, Math.max(64, value.abs().bitLength()));
  }

  /** Reads decimal text. Empty if it is not a number or is beyond {@link #MAX_DECIMAL_EXPONENT}. */
  public static Optional<NumberValue> parse(String text) {
    return Optional.ofNullable(NumberParser.parse(text));
  }

  static NumberValue ofLong(long value, int precision) {
    return new NumberValue(Kind.LONG, value, BigInteger.ZERO, 0, precision);
  }

  static NumberValue zero(boolean negative, int precision) {
    return new NumberValue(
        negative ? Kind.NEGATIVE_ZERO : Kind.LONG, 0, BigInteger.ZERO, 0, precision);
  }

  static NumberValue infinity(boolean negative) {
    return negative ? NEGATIVE_INFINITY : POSITIVE_INFINITY;
  }

  /** Rounds mantissa times two to the exponent to the nearest number, ties to even. */
  static NumberValue round(BigInteger mantissa, int exponent, int precision) {
    if (mantissa.signum() == 0) {
      return ofLong(0, precision);
    }
    BigInteger magnitude = mantissa.abs();
    int excess = Math.max(0, magnitude.bitLength() - precision);
    if (excess > 0) {
      boolean up =
          magnitude.testBit(excess - 1)
              && (magnitude.getLowestSetBit() < excess - 1 || magnitude.testBit(excess));
      magnitude = magnitude.shiftRight(excess).add(up ? BigInteger.ONE : BigInteger.ZERO);
    }
    int zeros = magnitude.getLowestSetBit();
    BigInteger odd = (mantissa.signum() < 0 ? magnitude.negate() : magnitude).shiftRight(zeros);
    int scale = exponent + excess + zeros;
    if (Math.abs(scale + odd.bitLength()) > MAX_BINARY_EXPONENT) {
      throw new ValueException("numbers must lie between 1e-100000 and 1e100000 in size");
    }
    return scale >= 0 && odd.bitLength() + scale < 64
        ? ofLong(odd.longValue() << scale, precision)
        : new NumberValue(Kind.BIG, 0, odd, scale, precision);
  }

  boolean isLong() {
    return kind == Kind.LONG;
  }

  /** The value, if it {@link #isLong}. */
  long small() {
    return small;
  }

  BigInteger mantissa() {
    return kind == Kind.LONG ? BigInteger.valueOf(small) : mantissa;
  }

  int exponent() {
    return exponent;
  }

  /** The number of bits to which results round. */
  @Internal
  public int precision() {
    return precision;
  }

  @Override
  public Type type() {
    return Type.NUMBER;
  }

  public int signum() {
    return kind == Kind.BIG ? mantissa.signum() : Long.signum(small);
  }

  /** Whether the sign is minus, as it is for negative zero. */
  @Internal
  public boolean hasMinusSign() {
    return kind == Kind.NEGATIVE_ZERO || signum() < 0;
  }

  public boolean isInfinite() {
    return kind == Kind.INFINITE;
  }

  public boolean isInteger() {
    return !isInfinite() && exponent >= 0;
  }

  public NumberValue negate() {
    if (isInfinite()) {
      return infinity(small > 0);
    }
    if (signum() == 0) {
      return zero(!hasMinusSign(), precision);
    }
    return kind == Kind.LONG && small != Long.MIN_VALUE
        ? ofLong(-small, precision)
        : round(mantissa().negate(), exponent, precision);
  }

  public NumberValue abs() {
    return hasMinusSign() ? negate() : this;
  }

  public NumberValue add(NumberValue other) {
    return Arithmetic.add(this, other, Math.max(precision, other.precision));
  }

  public NumberValue subtract(NumberValue other) {
    return add(other.negate());
  }

  /** Unlike the other operations, this gains precision, up to 512 bits, to stay exact. */
  public NumberValue multiply(NumberValue other) {
    return Arithmetic.multiply(this, other);
  }

  /** Dividing anything but zero by zero gives an infinity. */
  public NumberValue divide(NumberValue other) {
    return Arithmetic.divide(this, other);
  }

  /** The remainder, with the sign of this number. Modulo zero gives this number. */
  public NumberValue modulo(NumberValue other) {
    return Arithmetic.modulo(this, other);
  }

  public NumberValue floor() {
    return exponent >= 0 ? this : round(mantissa.shiftRight(-exponent), 0, precision);
  }

  public NumberValue ceiling() {
    return exponent >= 0
        ? this
        : round(mantissa.shiftRight(-exponent).add(BigInteger.ONE), 0, precision);
  }

  /** How many times two to the scale this is. */
  BigInteger scaledTo(int scale) {
    return mantissa().shiftLeft(exponent - scale);
  }

  /** Empty unless this is a whole number that fits. */
  public OptionalLong toLong() {
    return kind == Kind.LONG || kind == Kind.NEGATIVE_ZERO
        ? OptionalLong.of(small)
        : OptionalLong.empty();
  }

  /** The whole part of a finite number. */
  public BigInteger toBigInteger() {
    if (isInfinite()) {
      throw new ValueException("a finite number is needed");
    }
    return signum() < 0 ? mantissa().negate().shiftLeft(exponent).negate() : scaledTo(0);
  }

  /** The nearest double. */
  public double toDouble() {
    return switch (kind) {
      case LONG -> (double) small;
      case NEGATIVE_ZERO -> -0.0;
      case INFINITE -> small < 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      case BIG -> NumberText.exact(mantissa, exponent).doubleValue();
    };
  }

  /** The shortest decimal text that identifies this number at its precision, with no exponent. */
  public String toPlainString() {
    if (kind == Kind.LONG && precision >= 64) {
      return Long.toString(small);
    }
    String result = text;
    if (result == null) {
      result = format('f', -1);
      text = result;
    }
    return result;
  }

  /**
   * Formats as C's {@code %e}, {@code %f} or {@code %g} do.
   *
   * @param digits digits after the point, or significant ones for {@code g}; -1 for the fewest that
   *     identify the number
   */
  @Internal
  public String format(char style, int digits) {
    return NumberText.format(this, style, digits);
  }

  /** Exact order. Two fractions can be {@link #equals equal} and still differ here. */
  @Override
  public int compareTo(NumberValue other) {
    if (kind == Kind.LONG && other.kind == Kind.LONG) {
      return Long.compare(small, other.small);
    }
    if (isInfinite() || other.isInfinite()) {
      return Long.compare(isInfinite() ? small : 0, other.isInfinite() ? other.small : 0);
    }
    int scale = Math.min(exponent, other.exponent);
    return scaledTo(scale).compareTo(other.scaledTo(scale));
  }

  /** Fractions are equal when their shortest texts are. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NumberValue number
        && ((exponent < 0 && number.exponent < 0)
            ? toPlainString().equals(number.toPlainString())
            : compareTo(number) == 0);
  }

  @Override
  public int hashCode() {
    return exponent < 0
        ? toPlainString().hashCode()
        : Long.hashCode(small) + mantissa.hashCode() + exponent;
  }

  @Override
  public String toString() {
    return toPlainString();
  }
}
