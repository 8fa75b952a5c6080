package dev.loam.functions;


/** Powers and logarithms that round as Terraform's do, which is not always to the nearest double. */
final class Doubles {
  private Doubles() {}

  static double log(double x) {
    return StrictMath.log(x);
  }

  /** The whole part of the exponent is applied by repeated squaring, and the rest through a logarithm. */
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
    double product = fraction == 0 ? 1 : StrictMath.exp(fraction * log(base));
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
    return exponent < 0 ? Math.scalb(1 / product, (int) -productScale) : Math.scalb(product, (int) productScale);
  }
}
