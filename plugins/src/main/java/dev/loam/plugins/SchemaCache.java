package dev.loam.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.loam.model.run.Log;
import dev.loam.plugins.protocol.WireSchema;
import java.io.File;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Providers' schema replies on disk. A file holds the CRC-32 of the rest, then the key and the two
 * replies, each after its length. Nothing that goes wrong here costs more than time.
 */
final class SchemaCache {
  private static final String FORMAT = "schemas-v1";
  private static final int MOST_FILES = 100;

  /** Variables that come and go with the shell or the command, and that no schema depends on. */
  private static final List<String> PASSING_PREFIXES =
      List.of(
          "_",
          "OLDPWD",
          "PWD",
          "SHLVL",
          "LC_",
          "SSH_",
          "TERM",
          "TMUX",
          "XDG_",
          "LOAM_",
          "TF_VAR_",
          "TF_LOG",
          "TF_CLI_",
          "TF_IN",
          "TF_WORKSPACE",
          "TF_DATA_DIR");

  private final Path directory;
  private final Map<String, String> environment;
  private final Log log;

  SchemaCache(Path cacheDirectory, Map<String, String> environment, Log log) {
    directory = cacheDirectory.resolve(FORMAT);
    this.environment = environment;
    this.log = log;
  }

  /**
   * Text that changes whenever the schema may, or null if the file system cannot tell. The change
   * time is part of it because, unlike the modification time, nothing can set it back.
   */
  @Nullable String key(Path executable) {
    StringBuilder key = new StringBuilder();
    try {
      key.append(
          new TreeMap<>(
              Files.readAttributes(executable, "unix:dev,ino,size,lastModifiedTime,ctime")));
    } catch (IOException | UnsupportedOperationException e) {
      return null;
    }
    // A required argument becomes optional when a variable supplies its default, and some features
    // have switches.
    new TreeMap<>(environment)
        .forEach((name, value) -> {
          if (!value.isEmpty() && !isPassing(name)) {
            key.append('\n')
                .append(name)
                .append(value.equalsIgnoreCase("false") || value.equals("0") ? "=off" : "");
          }
        });
    return key.toString();
  }

  private static boolean isPassing(String name) {
    for (String prefix : PASSING_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  WireSchema.@Nullable Replies read(String key) {
    try {
      ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(file(key)));
      if (content.getInt() == checksum(content.duplicate())
          && part(content).toStringUtf8().equals(key)) {
        return new WireSchema.Replies(part(content), part(content));
      }
    } catch (IOException | BufferUnderflowException e) {
      log.debug(() -> "no cached schema: " + e);
    }
    return null;
  }

  private static ByteString part(ByteBuffer content) {
    int length = content.getInt();
    int start = content.position();
    content.position(start + length);
    return UnsafeByteOperations.unsafeWrap(content.array(), start, length);
  }

  void write(String key, WireSchema.Replies replies) {
    List<ByteString> parts =
        List.of(ByteString.copyFromUtf8(key), replies.schema(), replies.identities());
    ByteBuffer content =
        ByteBuffer.allocate(4 + parts.stream().mapToInt(part -> 4 + part.size()).sum()).putInt(0);
    parts.forEach(part -> part.copyTo(content.putInt(part.size())));
    content.putInt(0, checksum(content.position(4)));
    Path draft =
        directory.resolve("draft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try {
      Files.createDirectories(directory);
      Files.write(draft, content.array(), StandardOpenOption.CREATE_NEW);
      Files.move(draft, file(key), StandardCopyOption.ATOMIC_MOVE);
      prune();
    } catch (IOException | IllegalArgumentException e) {
      log.debug(() -> "cannot cache a schema: " + e);
      draft.toFile().delete();
    }
  }

  private void prune() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      files
          .map(Path::toFile)
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(MOST_FILES)
          .forEach(File::delete);
    }
  }

  private Path file(String key) {
    return directory.resolve(Integer.toHexString(checksum(ByteBuffer.wrap(key.getBytes(UTF_8)))));
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
