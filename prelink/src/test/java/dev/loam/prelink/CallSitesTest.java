package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class CallSitesTest {
  public record Sample(String text, long count, double ratio, boolean flag, char letter) {
    public static String describe(Object value) {
      return switch (value) {
        case null -> "nothing";
        case String text when text.isEmpty() -> "empty";
        case CharSequence text when text.length() > 3 -> "long";
        case String _, java.nio.CharBuffer _ -> "short";
        case Sample(String text, _, _, _, _) -> "sample " + text;
        case TimeUnit unit ->
            switch (unit) {
              case DAYS -> "days";
              case TimeUnit small when small.toMillis(1) == 0 -> "small";
              case NANOSECONDS, HOURS -> "hours";
              default -> "unit";
            };
        default ->
            switch (value.toString()) {
              case "1" -> "one";
              case String digits when digits.startsWith("1") -> "teen";
              case "12", "2" -> "two";
              default -> "other";
            };
      };
    }
  }

  private static Class<?> rewritten() throws Exception {
    byte[] bytes = CallSites.inline(ClassFile.of(), Rewritten.original(Sample.class)).orElseThrow();
    assertThat(Rewritten.dynamicCalls(bytes)).containsExactly("toString");
    return new Rewritten(List.of(bytes)).loadClass(Sample.class.getName());
  }

  @Test
  void switchesChooseTheSameCase() throws Exception {
    java.lang.reflect.Method describe = rewritten().getMethod("describe", Object.class);
    for (Object value :
        Arrays.asList(
            null,
            "",
            "ab",
            "abcd",
            java.nio.CharBuffer.wrap("a"),
            java.nio.CharBuffer.wrap("abcde"),
            TimeUnit.DAYS,
            TimeUnit.NANOSECONDS,
            TimeUnit.HOURS,
            TimeUnit.SECONDS,
            1,
            12,
            2,
            3)) {
      assertThat(describe.invoke(null, value)).isEqualTo(Sample.describe(value));
    }
  }

  @Test
  void recordsCompareAndHashAsBefore() throws Exception {
    java.lang.reflect.Constructor<?> after = rewritten().getConstructors()[0];
    java.lang.reflect.Constructor<?> before = Sample.class.getConstructors()[0];
    Object[][] samples = {
      {"a", 1L, 0.0, true, 'x'},
      {null, 1L, 0.0, true, 'x'},
      {"a", 1L << 40, 0.0, true, 'x'},
      {"a", 1L, -0.0, true, 'x'},
      {"a", 1L, Double.NaN, true, 'x'},
      {"a", 1L, 0.0, false, 'x'},
      {"a", 1L, 0.0, true, 'y'}
    };
    for (Object[] left : samples) {
      assertThat(after.newInstance(left).hashCode()).isEqualTo(before.newInstance(left).hashCode());
      assertThat(after.newInstance(left)).isNotEqualTo(null).isNotEqualTo("a");
      for (Object[] right : samples) {
        assertThat(after.newInstance(left).equals(after.newInstance(right)))
            .isEqualTo(before.newInstance(left).equals(before.newInstance(right)));
      }
    }
  }
}
