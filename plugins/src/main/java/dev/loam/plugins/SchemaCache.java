package dev.loam.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Bytes;
import dev.loam.model.run.Log;
import dev.loam.plugins.protocol.WireSchema;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Providers' schema replies on disk. A file holds the key and the two replies, each after its
 * length and its CRC-32. Nothing that goes wrong here costs more than time.
 */
final class SchemaCache {
  private static final String FORMAT = "schemas-v1";
  private static final int MOST_FILES = 100;
  private static final int CHUNK = 64 * 1024;

  /** Variables that come and go with the shell or the command, and that no schema depends on. */
  private static final Set<String> PASSING =
      Set.of(
          "_",
          "OLDPWD",
          "PWD",
          "SHLVL",
          "SSH_CLIENT",
          "SSH_CONNECTION",
          "SSH_TTY",
          "TERM",
          "TF_IN_AUTOMATION",
          "TF_INPUT",
          "TF_WORKSPACE",
          "TF_DATA_DIR");

  private static final List<String> PASSING_PREFIXES =
      List.of("LC_", "TERM_", "TMUX", "XDG_", "LOAM_", "TF_VAR_", "TF_LOG", "TF_CLI_");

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
    return key + switches(environment);
  }

  /** What a schema may depend on, of the environment. */
  static String switches(Map<String, String> environment) {
    StringBuilder key = new StringBuilder();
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
    return PASSING.contains(name);
  }

  WireSchema.@Nullable Replies read(String key) {
    try (DataInputStream in = new DataInputStream(new FileInputStream(file(key).toFile()))) {
      if (new String(readPart(in).array(), UTF_8).equals(key)) {
        return new WireSchema.Replies(readPart(in), readPart(in));
      }
    } catch (IOException e) {
      log.debug(() -> "no cached schema: " + e);
    }
    return null;
  }

  private static Bytes readPart(DataInputStream in) throws IOException {
    int length = in.readInt();
    int checksum = in.readInt();
    if (length < 0 || length > in.available()) {
      throw new IOException("the file is cut short");
    }
    byte[] part = new byte[length];
    // One large read would go through a native buffer of the same size.
    for (int at = 0; at < length; at += CHUNK) {
      in.readFully(part, at, Math.min(CHUNK, length - at));
    }
    if (checksum(part) != checksum) {
      throw new IOException("the file is damaged");
    }
    return Bytes.wrap(part);
  }

  void write(String key, WireSchema.Replies replies) {
    Path draft =
        directory.resolve("draft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try {
      Files.createDirectories(directory);
      try (DataOutputStream out =
          new DataOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
        for (byte[] part :
            List.of(key.getBytes(UTF_8), replies.schema().array(), replies.identities().array())) {
          out.writeInt(part.length);
          out.writeInt(checksum(part));
          out.write(part);
        }
      }
      Files.move(draft, file(key), StandardCopyOption.ATOMIC_MOVE);
      prune();
    } catch (IOException | UncheckedIOException e) {
      log.debug(() -> "cannot cache a schema: " + e);
      draft.toFile().delete();
    }
  }

  private void prune() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      // Each time is read once, since other runs may be changing the folder.
      files
          .map(Path::toFile)
          .map(file -> Map.entry(file, -file.lastModified()))
          .sorted(Map.Entry.comparingByValue())
          .skip(MOST_FILES)
          .forEach(entry -> entry.getKey().delete());
    }
  }

  private Path file(String key) {
    return directory.resolve(Integer.toHexString(checksum(key.getBytes(UTF_8))));
  }

  private static int checksum(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
