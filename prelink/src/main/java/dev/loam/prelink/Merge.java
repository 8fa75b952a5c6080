package dev.loam.prelink;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/**
 * Replaces a jar that only names others with one that holds their contents. The JDK and libraries
 * look for classes and services in vain, and each jar that they must open slows every start.
 */
public final class Merge {
  /** What speaks of one jar alone. The package has the licences in a folder of their own. */
  private static final String DROPPED =
      ".*/|module-info.class|META-INF/(MANIFEST.MF|versions/.*|[^/]*(LICENSE|NOTICE)[^/]*|[^/]*\\.(SF|DSA|RSA|EC))";

  private Merge() {}

  public static void main(String[] indexes) throws IOException {
    for (String index : indexes) {
      merge(Path.of(index));
    }
  }

  private static void merge(Path index) throws IOException {
    List<Path> parts = new ArrayList<>();
    try (JarFile jar = new JarFile(index.toFile())) {
      String names = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      names.strip().replace(' ', '\n').lines().map(index::resolveSibling).forEach(parts::add);
    }
    Map<String, byte[]> contents = new LinkedHashMap<>();
    for (Path part : parts) {
      read(part, contents);
      Files.delete(part);
    }
    StoredJar.write(contents, index);
  }

  /** As on a class path, the first of a name counts, though lists of services add up. */
  private static void read(Path part, Map<String, byte[]> contents) throws IOException {
    try (JarFile jar = new JarFile(part.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
      for (JarEntry entry : jar.versionedStream().toList()) {
        String name = entry.getName();
        if (!name.matches(DROPPED)) {
          contents.merge(
              name,
              jar.getInputStream(entry).readAllBytes(),
              name.startsWith("META-INF/services/") ? Merge::joinLines : (first, _) -> first);
        }
      }
    }
  }

  private static byte[] joinLines(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + 1 + second.length)
        .put(first)
        .put((byte) '\n')
        .put(second)
        .array();
  }
}
