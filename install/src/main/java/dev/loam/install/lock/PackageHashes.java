package dev.loam.install.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.functions.FileDigests;
import dev.loam.values.NameMap;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@code h1:} hash of an unpacked provider. A file's digest is remembered for as long
 * as it is the same file.
 */
public final class PackageHashes {
  private final @Nullable Path cache;

  public PackageHashes(@Nullable Path cacheDirectory) {
    cache = cacheDirectory == null ? null : cacheDirectory.resolve("digests-1");
  }

  public String ofFolder(Path folder) throws IOException {
    Path real = folder.toRealPath();
    SortedMap<String, Path> files = new TreeMap<>(NameMap.ORDER);
    try (Stream<Path> entries = Files.walk(real)) {
      entries
          .filter(entry -> !Files.isDirectory(entry))
          .forEach(file -> files.put(real.relativize(file).toString(), file));
    }
    MessageDigest listing = sha256();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      listing.update((digest(file.getValue()) + "  " + file.getKey() + "\n").getBytes(UTF_8));
    }
    return "h1:" + Base64.getEncoder().encodeToString(listing.digest());
  }

  private String digest(Path file) throws IOException {
    String identity = FileDigests.identity(file);
    String prefix = identity + " ";
    Path entry =
        cache == null || identity == null
            ? null
            : cache.resolve(
                Files.getAttribute(file, "unix:dev") + "-" + Files.getAttribute(file, "unix:ino"));
    String remembered =
        entry != null && Files.isReadable(entry)
            ? new String(Files.readAllBytes(entry), UTF_8)
            : "";
    if (remembered.startsWith(prefix) && remembered.length() == prefix.length() + 64) {
      return remembered.substring(prefix.length());
    }
    String digest = HexFormat.of().formatHex(sha256(file));
    if (cache != null && entry != null) {
      try {
        Files.createDirectories(cache);
        Files.move(
            Files.writeString(Files.createTempFile(cache, "draft", ""), prefix + digest),
            entry,
            StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        // A cache that cannot be written only costs time.
      }
    }
    return digest;
  }

  public static byte[] sha256(Path file) throws IOException {
    return FileDigests.of(file, "SHA-256");
  }

  public static MessageDigest sha256() {
    return Hashes.start("SHA-256");
  }
}
