package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
  @TempDir Path folder;

  private String jarOf(Class<?> type) throws IOException {
    Path jar = folder.resolve("loam-" + type.getSimpleName() + ".jar");
    try (FileSystem archive = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Path entry = archive.getPath(type.getName().replace('.', '/') + ".class");
      Files.createDirectories(entry.getParent());
      Files.write(entry, Rewritten.original(type));
    }
    return jar.toString();
  }

  @Test
  void aPackageInTwoJarsIsRefused() throws IOException {
    String[] jars = {jarOf(Merge.class), jarOf(Repack.class)};
    assertThatThrownBy(() -> Prelink.main(jars)).hasMessageContaining("Two jars share the package");
  }
}
