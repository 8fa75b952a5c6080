package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.loam.functions.FileDigests;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashingProcessTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"SHA-256", "MD5"})
  void javaGivesTheSameHashAsThisProcess(String algorithm) throws IOException {
    assertSameHash(HashingProcess::withJava, algorithm);
  }

  @ParameterizedTest
  @ValueSource(strings = {"MD5", "SHA-1", "SHA-256", "SHA-512"})
  void openSslGivesTheSameHashAsThisProcess(String algorithm) throws IOException {
    assumeThat(Path.of("/usr/bin/openssl")).exists();
    assertSameHash(HashingProcess::withOpenSsl, algorithm);
  }

  @Test
  void javaTakesOverWhereOpenSslFails() throws IOException {
    // OpenSSL knows SHA-1 by no such name.
    assertThat(HashingProcess.withOpenSsl(Files.createFile(folder.resolve("a")), "SHA")).isNull();
    assertSameHash(HashingProcess::hash, "SHA");
  }

  private void assertSameHash(FileDigests.Accelerator way, String algorithm) throws IOException {
    byte[] content = new byte[200_001];
    new Random(1).nextBytes(content);
    Path file = Files.write(folder.resolve("-naïve file"), content);
    assertThat(way.hash(file, algorithm)).isEqualTo(Hashes.start(algorithm).digest(content));
  }

  @Test
  void givesNothingForAFileThatCannotBeRead() {
    assertThat(HashingProcess.hash(folder.resolve("missing"), "SHA-256")).isNull();
  }

  @Test
  void aLargeFileIsHashedAgainOnceItHasChanged() throws IOException, InterruptedException {
    byte[] content = new byte[9 << 20];
    Path file = Files.write(folder.resolve("large"), content);
    FileTime written = Files.getLastModifiedTime(file);
    while (FileDigests.identity(file) == null) {
      Thread.sleep(20);
    }
    assertThat(FileDigests.of(file, "MD5")).isEqualTo(Hashes.start("MD5").digest(content));
    content[0] = 1;
    Files.setLastModifiedTime(Files.write(file, content), written);
    assertThat(FileDigests.of(file, "MD5")).isEqualTo(Hashes.start("MD5").digest(content));
  }
}
