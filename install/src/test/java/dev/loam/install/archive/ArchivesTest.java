package dev.loam.install.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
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
  void keepsALinkToItsOwnFolder() throws IOException {
    Path folder = unpack("here -> .");
    assertThat(folder.resolve("here").toRealPath()).isEqualTo(folder.toRealPath());
  }

  @Test
  void refusesAZipWithADamagedEntry() throws IOException {
    Path archive = temporary.resolve("archive.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      zip.putNextEntry(new ZipEntry("main.tf"));
      zip.write("count = 1".getBytes(ISO_8859_1));
    }
    Archives.unpack(archive, "zip", temporary.resolve("whole"));
    Files.writeString(
        archive,
        Files.readString(archive, ISO_8859_1).replace("count = 1", "count = 0"),
        ISO_8859_1);

    assertThatThrownBy(() -> Archives.unpack(archive, "zip", temporary.resolve("damaged")))
        .hasMessageContaining("\"main.tf\" is damaged");
  }

  @Test
  void nothingIsWrittenOrLinkedOutsideTheFolder() throws IOException {
    assertThatThrownBy(() -> unpack("../outside")).hasMessageContaining("leads outside");
    assertThatThrownBy(() -> unpack("link -> ..", "link/outside")).isInstanceOf(IOException.class);
    assertThat(unpack(temporary + "/outside").resolve("." + temporary + "/outside")).exists();
    assertThat(temporary.resolve("outside")).doesNotExist();
    for (String target : List.of("..", temporary.toString())) {
      assertThat(unpack("link -> " + target).resolve("link")).isEmptyFile();
    }
  }

  @Test
  void aLinkCannotClimbOutThroughAnother() throws IOException {
    Path folder = unpack("a/top -> ..", "out -> a/top/..");
    assertThat(folder.resolve("out").toRealPath()).startsWith(folder);
  }

  @Test
  void takesNamesAndFoldersAsAnyToolWritesThem() throws IOException {
    Path archive = temporary.resolve("archive.zip");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(archive)) {
      for (String name : List.of("/", "unix", "dos", "//unix/a", "./dos/b")) {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        if (name.equals("unix")) {
          entry.setUnixMode(040755);
        } else if (name.equals("dos")) {
          entry.setExternalAttributes(0x10);
        }
        zip.putArchiveEntry(entry);
        zip.closeArchiveEntry();
      }
    }
    Archives.unpack(archive, "zip", temporary.resolve("out"));
    assertThat(temporary.resolve("out/unix/a")).isRegularFile();
    assertThat(temporary.resolve("out/dos/b")).isRegularFile();
    assertThat(unpack("a", "twice -> a", "twice").resolve("twice")).isRegularFile();
    assertThatThrownBy(this::unpack).hasMessage("the archive is empty");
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
