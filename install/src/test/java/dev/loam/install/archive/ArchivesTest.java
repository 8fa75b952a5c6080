package dev.loam.install.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
  @TempDir Path temporary;

  @Test
  void keepsLinksThatStayInside() throws IOException {
    assertThat(unpack("./a/file", "b/link -> ../a/file").resolve("b/link"))
        .isSymbolicLink()
        .exists();
  }

  @Test
  void refusesEntriesThatLeaveTheFolder() {
    for (List<String> entries :
        List.of(
            List.of("../outside"),
            List.of(temporary + "/outside"),
            List.of("link -> .."),
            List.of("link -> " + temporary),
            List.of("link -> ..", "link/outside"))) {
      assertThatThrownBy(() -> unpack(entries.toArray(String[]::new)))
          .as("%s", entries)
          .hasMessageContaining("leads outside");
    }
    assertThat(temporary.resolve("outside")).doesNotExist();
  }

  @Test
  void aLinkCannotClimbOutThroughAnother() throws IOException {
    Path folder = unpack("a/top -> ..", "out -> a/top/..");
    assertThat(folder.resolve("out").toRealPath()).startsWith(folder);
  }

  private Path unpack(String... entries) throws IOException {
    Path archive = temporary.resolve("archive");
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
      for (String entry : entries) {
        String[] parts = entry.split(" -> ", 2);
        TarArchiveEntry header =
            new TarArchiveEntry(
                parts[0],
                parts.length == 2 ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL,
                true);
        header.setLinkName(parts.length == 2 ? parts[1] : "");
        tar.putArchiveEntry(header);
        tar.closeArchiveEntry();
      }
    }
    Path folder = Files.createTempDirectory(temporary, "out");
    Archives.unpack(archive, "tar", folder);
    return folder;
  }
}
