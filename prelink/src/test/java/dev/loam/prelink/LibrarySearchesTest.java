package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class LibrarySearchesTest {
  public static final class Logging {
    public static Object find() {
      return Logger.getLogger("library");
    }
  }

  public static final class Probing {
    public static Object find() {
      return List.of("libcore.io.Memory", "java.lang.String");
    }
  }

  private static Object foundBy(Class<?> type) throws Exception {
    var changed =
        LibrarySearches.answer(
            ClassFile.of(), List.of(Rewritten.original(type), Rewritten.original(Merge.class)));
    assertThat(changed).containsOnlyKeys(type.describeConstable().orElseThrow());
    return new Rewritten(changed.values()).loadClass(type.getName()).getMethod("find").invoke(null);
  }

  @Test
  void aLibraryGetsTheLoggerThatIsAlreadyThere() throws Exception {
    assertThat(foundBy(Logging.class)).isSameAs(Logger.getGlobal());
  }

  @Test
  void onlyAndroidsNamesAreReplaced() throws Exception {
    assertThat(foundBy(Probing.class)).isEqualTo(List.of("not/android", "java.lang.String"));
  }
}
