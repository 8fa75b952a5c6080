package dev.loam.prelink;

import java.io.BufferedOutputStream;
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
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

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
    write(contents, index);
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

  /** Uncompressed, which is quicker to load, and lets the package's archive compress better. */
  private static void write(Map<String, byte[]> contents, Path jar) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map.Entry<String, byte[]> content : contents.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(content.getValue());
        ZipEntry entry = new ZipEntry(content.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(content.getValue().length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(content.getValue());
      }
    }
  }
}
