package dev.loam.functions;

import dev.loam.values.Internal;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes files without holding them in memory, and a large one only once while it stays the same.
 */
@Internal
public final class FileDigests {
  /** Below this size, hashing takes less time than starting a process. */
  private static final long LARGE = 8 << 20;

  /** A file changed more recently than this could change again without its times showing it. */
  private static final Duration SETTLED = Duration.ofMillis(100);

  /** A quicker way to hash a large file. It gives null if it could not. */
  public interface Accelerator {
    byte @Nullable [] hash(Path file, String algorithm);
  }

  private static final Map<String, byte[]> KNOWN = new ConcurrentHashMap<>();
  private static volatile Accelerator accelerator = (_, _) -> null;

  private FileDigests() {}

  /** It holds for the whole process, since it makes up for how the JVM was started. */
  public static void accelerate(Accelerator quicker) {
    accelerator = quicker;
  }

  public static byte[] of(Path file, String algorithm) throws IOException {
    String identity = Files.size(file) < LARGE ? null : identity(file);
    String key = algorithm + " " + identity;
    if (identity != null && KNOWN.get(key) instanceof byte[] known) {
      return known.clone();
    }
    byte[] hash = Files.size(file) < LARGE ? null : accelerator.hash(file, algorithm);
    if (hash == null) {
      hash = Hashes.ofFile(file, algorithm);
    }
    if (identity != null) {
      KNOWN.put(key, hash.clone());
    }
    return hash;
  }

  /** A text that changes whenever the file does; null if none can be given yet. */
  public static @Nullable String identity(Path file) throws IOException {
    Map<String, Object> facts =
        new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime"));
    return facts.get("ctime") instanceof FileTime changed
            && changed.toInstant().isBefore(Instant.now().minus(SETTLED))
        ? facts.toString()
        : null;
  }
}
