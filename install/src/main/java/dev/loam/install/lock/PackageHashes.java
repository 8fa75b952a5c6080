package dev.loam.install.lock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.values.NameMap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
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
  /** A file changed more recently than this could change again without its times showing it. */
  private static final Duration SETTLED = Duration.ofMillis(100);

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
    Map<String, Object> identity =
        new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime"));
    String prefix = identity + " ";
    Path entry =
        cache == null ? null : cache.resolve(identity.get("dev") + "-" + identity.get("ino"));
    String remembered =
        entry != null && Files.isReadable(entry)
            ? new String(Files.readAllBytes(entry), UTF_8)
            : "";
    if (remembered.startsWith(prefix) && remembered.length() == prefix.length() + 64) {
      return remembered.substring(prefix.length());
    }
    boolean settled =
        ((FileTime) requireNonNull(identity.get("ctime")))
            .toInstant()
            .isBefore(Instant.now().minus(SETTLED));
    String digest = HexFormat.of().formatHex(sha256(file));
    if (cache != null && entry != null && settled) {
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
    return digest(file, sha256());
  }

  public static byte[] digest(Path file, MessageDigest digest) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    return digest.digest();
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
