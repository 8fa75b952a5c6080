package dev.loam.functions;

/**
 * Powers and logarithms that round as Terraform's do, which is not always to the nearest double.
 */
final class Doubles {
  private Doubles() {}

  /** The polynomial of Sun's fdlibm, without its special cases near one. */
  static double log(double x) {
    if (!(x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE)) {
      return StrictMath.log(x);
    }
    int scale = Math.getExponent(x);
    scale += Math.scalb(x, -scale) >= Math.sqrt(2) ? 1 : 0;
    double f = Math.scalb(x, -scale) - 1;
    double s = f / (2 + f);
    double square = s * s;
    double fourth = square * square;
    double odd =
        0x1.5555555555593p-1
            + fourth
                * (0x1.2492494229359p-2
                    + fourth * (0x1.7466496cb03dep-3 + fourth * 0x1.2f112df3e5244p-3));
    double even =
        0x1.999999997fa04p-2 + fourth * (0x1.c71c51d8e78afp-3 + fourth * 0x1.39a09d078c69fp-3);
    double half = 0.5 * f * f;
    double tail = s * (half + (square * odd + fourth * even)) + scale * 0x1.a39ef35793c76p-33;
    return scale * 0x1.62e42feep-1 - ((half - tail) - f);
  }

  /** A Taylor series of a sixteenth of the reduced argument, squared four times, as on x86-64. */
  private static double exp(double x) {
    double scale = Math.rint(x * 0x1.71547652b82fep0);
    double reduced =
        Math.fma(-scale, 0x1.3de6af278ece6p-42, Math.fma(-scale, 0x1.62e42fefa3p-1, x)) / 16;
    double series = 0;
    for (int factorial : new int[] {40320, 5040, 720, 120, 24, 6, 2, 1}) {
      series = Math.fma(series, reduced, 1.0 / factorial);
    }
    double lessOne = reduced * series;
    for (int i = 0; i < 3; i++) {
      lessOne *= lessOne + 2;
    }
    return Math.scalb(Math.fma(lessOne, lessOne + 2, 1), (int) scale);
  }

  /**
   * The whole part of the exponent is applied by repeated squaring, and the rest through a
   * logarithm.
   */
  static double pow(double base, double exponent) {
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
    }
    if (base == 0 || !Double.isFinite(base) || Math.abs(exponent) >= 0x1p63) {
      return StrictMath.pow(base, exponent);
    }
    if (Math.abs(exponent) == 0.5) {
      return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
    }
    long times = (long) Math.abs(exponent);
    double fraction = Math.abs(exponent) - (double) times;
    if (fraction > 0.5) {
      fraction--;
      times++;
    }
    double product = fraction == 0 ? 1 : exp(fraction * log(base));
    // Binary exponents are kept apart so that nothing overflows on the way.
    long productScale = 0;
    long squareScale = Math.getExponent(base);
    double square = Math.scalb(base, (int) -squareScale);
    for (; times != 0; times >>= 1) {
      if (Math.abs(squareScale) > 1 << 14) {
        productScale += squareScale;
        break;
      }
      if ((times & 1) == 1) {
        product *= square;
        productScale += squareScale;
      }
      square *= square;
      int drift = Math.getExponent(square);
      square = Math.scalb(square, -drift);
      squareScale = 2 * squareScale + drift;
    }
    return exponent < 0
        ? Math.scalb(1 / product, (int) -productScale)
        : Math.scalb(product, (int) productScale);
  }
}
