package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.util.Arrays;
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
        default -> "other";
      };
    }
  }

  private static Class<?> rewritten() throws IOException {
    byte[] bytes;
    try (InputStream in = Sample.class.getResourceAsStream("CallSitesTest$Sample.class")) {
      bytes = CallSites.inline(ClassFile.of(), in.readAllBytes()).orElseThrow();
    }
    assertThat(CallSites.inline(ClassFile.of(), bytes)).as("no site is left").isEmpty();
    class Loader extends ClassLoader {
      Class<?> define() {
        return defineClass(Sample.class.getName(), bytes, 0, bytes.length);
      }
    }
    return new Loader().define();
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
            1)) {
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
