package dev.loam.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NumberValueTest {
  private static NumberValue number(String text) {
    return NumberValue.parse(text).orElseThrow();
  }

  @Test
  void precisionDependsOnWhereANumberCameFrom() {
    assertThat(number("1").divide(number("3")).toPlainString()).hasSize(157).startsWith("0.3333");
    assertThat(NumberValue.of(1).divide(NumberValue.of(3))).hasToString("0.33333333333333333334");
    assertThat(NumberValue.of(1.0 / 3)).hasToString("0.3333333333333333");
    assertThat(number("0.1").add(number("0.2"))).isEqualTo(number("0.3"));
  }

  @Test
  void refusesWhatIsUndefinedOrAbsurd() {
    assertThat(List.of("", ".", "1e", "0x1", " 1", "1e999999999", "1e-999999999", "1e99999999999"))
        .allMatch(text -> NumberValue.parse(text).isEmpty());
    assertThatThrownBy(() -> NumberValue.ZERO.divide(NumberValue.ZERO))
        .isInstanceOf(ValueException.class);
    assertThatThrownBy(() -> number("1e90000").multiply(number("1e90000")))
        .isInstanceOf(ValueException.class);
    assertThat(number("-1").divide(NumberValue.ZERO)).isEqualTo(NumberValue.NEGATIVE_INFINITY);
  }

  @Property(seed = "1", tries = 500)
  void integerArithmeticIsExact(@ForAll long a, @ForAll long b) {
    NumberValue left = number(Long.toString(a));
    assertThat(left.add(NumberValue.of(b)).toBigInteger())
        .isEqualTo(BigInteger.valueOf(a).add(BigInteger.valueOf(b)));
    assertThat(left.multiply(NumberValue.of(b)).toBigInteger())
        .isEqualTo(BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)));
  }

  @Property(seed = "1", tries = 500)
  void roundsAsDoublesDoAtTheirPrecision(@ForAll int a, @ForAll int b) {
    double left = a / 7.0;
    double right = b + 0.1;
    assertThat(NumberValue.of(left).divide(NumberValue.of(right)).toDouble())
        .isEqualTo(left / right);
    assertThat(NumberValue.of(left).add(NumberValue.of(right)).toDouble()).isEqualTo(left + right);
  }

  @Property(seed = "1", tries = 500)
  void decimalTextSurvives(@ForAll long digits, @ForAll byte scale) {
    String text = BigDecimal.valueOf(digits, scale).stripTrailingZeros().toPlainString();
    assertThat(number(text)).hasToString(text);
  }
}
