package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.base.ParserMinimalBase;

class ParserLimitsTest {
  public abstract static class Reader extends ParserMinimalBase {
    Reader() {
      super(null);
    }

    public static List<BigDecimal> limits() {
      return Arrays.asList(BD_MIN_INT, BD_MAX_INT, BD_MIN_LONG, BD_MAX_LONG);
    }
  }

  private static byte[] deferred(Class<?> type) throws Exception {
    var changed =
        ParserLimits.defer(
            ClassFile.of(), List.of(Rewritten.original(type), Rewritten.original(Merge.class)));
    assertThat(changed).containsOnlyKeys(type.describeConstable().orElseThrow());
    return changed.values().iterator().next();
  }

  private static Object limitsSeenBy(byte[] reader) throws Exception {
    byte[] parser = deferred(ParserMinimalBase.class);
    return new Rewritten(List.of(parser, reader))
        .loadClass(Reader.class.getName())
        .getMethod("limits")
        .invoke(null);
  }

  @Test
  void theConstantsAreNotMade() throws Exception {
    assertThat(limitsSeenBy(Rewritten.original(Reader.class)))
        .isEqualTo(Arrays.asList(null, null, null, null));
  }

  @Test
  void whatReadsThemGetsTheSameValues() throws Exception {
    assertThat(limitsSeenBy(deferred(Reader.class))).isEqualTo(Reader.limits());
  }
}
