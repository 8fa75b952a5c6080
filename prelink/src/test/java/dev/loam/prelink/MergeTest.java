package dev.loam.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  @TempDir Path folder;

  Path jar(String name, Map<String, String> files) throws IOException {
    Path jar = folder.resolve(name);
    try (FileSystem archive = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = archive.getPath("/" + file.getKey());
        Files.createDirectories(path.getParent());
        Files.writeString(path, file.getValue());
      }
    }
    return jar;
  }

  @Test
  void oneJarGivesWhatTheClassPathGave() throws IOException {
    jar("a.jar", Map.of("same", "first", "META-INF/services/S", "A", "META-INF/A.SF", "signed"));
    jar(
        "b.jar",
        Map.of(
            MANIFEST,
            "Multi-Release: true\n",
            "same",
            "second",
            "META-INF/services/S",
            "B",
            "code",
            "old",
            "META-INF/versions/21/code",
            "new",
            "META-INF/versions/999/code",
            "too new"));
    Path index = jar("index.jar", Map.of(MANIFEST, "Class-Path: \n  a.jar\n  b.jar\n"));

    Merge.main(new String[] {index.toString()});

    assertThat(folder.toFile().list()).containsExactly("index.jar");
    try (FileSystem merged = FileSystems.newFileSystem(index)) {
      assertThat(merged.getPath("same")).hasContent("first");
      assertThat(merged.getPath("code")).hasContent("new");
      assertThat(merged.getPath("META-INF/services/S")).hasContent("A\nB");
      assertThat(merged.getPath("META-INF/A.SF")).doesNotExist();
    }
  }
}
