package dev.loam.workers.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunStoreTest {
  @TempDir Path folder;

  RunStore store(int key) {
    byte[] bytes = new byte[32];
    bytes[0] = (byte) key;
    return new RunStore("run", new FolderBlobs(folder), "run/", new SecretKeySpec(bytes, "AES"));
  }

  record Sample(
      Value value,
      Diagnostic diagnostic,
      NameMap<Duration> times,
      Set<Marks> marks,
      String absent) {}

  @Test
  void plainDataComesBackWithItsMarksAndUnknowns() {
    Sample sample =
        new Sample(
            Value.object(
                Map.of(
                    "secret",
                    Value.of("hunter2").withMarks(Marks.SENSITIVE),
                    "later",
                    Value.unknown(Type.STRING),
                    "anything",
                    Value.DYNAMIC,
                    "nothing",
                    Value.NULL)),
            Diagnostic.error("Wrong", "Very.", new Range(new SourceFile("main.tf", "a = 1"), 0, 1)),
            NameMap.copyOf(Map.of("wait", Duration.ofMillis(1500))),
            Set.of(Marks.SENSITIVE),
            null);
    assertThat(store(1).get(store(1).put("sample", sample), Sample.class)).isEqualTo(sample);
  }

  @Test
  void whatWasChangedMovedOrSentWithAnotherKeyIsRefused() throws IOException {
    BlobRef first = store(1).put("a", "first");
    assertThatThrownBy(() -> store(2).get(first, String.class))
        .hasMessageContaining("Cannot decrypt");
    Files.copy(folder.resolve("run/a"), folder.resolve("run/b"));
    assertThatThrownBy(() -> store(1).find("b", String.class))
        .hasMessageContaining("Cannot decrypt");
    Files.write(folder.resolve("run/b"), new byte[3]);
    assertThatThrownBy(() -> store(1).find("b", String.class))
        .hasMessageContaining("Cannot decrypt");
    store(1).put("a", "second");
    assertThatThrownBy(() -> store(1).get(first, String.class)).hasMessageContaining("digest");
    store(1).remove(_ -> true);
    assertThat(folder).isEmptyDirectory();
  }
}
