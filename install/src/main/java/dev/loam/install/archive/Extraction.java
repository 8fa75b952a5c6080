package dev.loam.install.archive;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.format.Literals;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes an archive's entries. Links are made last, so nothing is ever written through one. */
final class Extraction {
  private static final long MAX_BYTES = 8L << 30;
  private static final int MAX_ENTRIES = 500_000;

  private final Path root;
  private final Map<Path, String> links = new LinkedHashMap<>();
  private final byte[] buffer = new byte[1 << 16];
  private long bytes;
  private int entries;

  Extraction(Path folder) throws IOException {
    root = Files.createDirectories(folder).toRealPath();
  }

  void folder(String name) throws IOException {
    Files.createDirectories(place(name));
  }

  void file(String name, InputStream content, boolean executable) throws IOException {
    Path file = place(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int length = content.read(buffer); length >= 0; length = content.read(buffer)) {
        bytes += length;
        if (bytes > MAX_BYTES) {
          throw new IOException("the archive holds more than " + (MAX_BYTES >> 30) + " GiB");
        }
        out.write(buffer, 0, length);
      }
    }
    if (executable) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  void hardLink(String name, String original) throws IOException {
    try (InputStream content = Files.newInputStream(place(original))) {
      file(name, content, Files.isExecutable(place(original)));
    }
  }

  void link(String name, String target) throws IOException {
    Path link = place(name);
    Files.createDirectories(requireNonNull(link.getParent()));
    links.put(link, target);
  }

  /** Every link's parent is a real folder by now, so a link that only climbs first stays inside. */
  void finish() throws IOException {
    for (Map.Entry<Path, String> link : links.entrySet()) {
      Path target = path(link.getValue()).normalize();
      if (target.isAbsolute()
          || !link.getKey().resolveSibling(target).normalize().startsWith(root)) {
        throw escape(root.relativize(link.getKey()).toString());
      }
      // A link to "." is normalised to no path at all.
      Files.createSymbolicLink(link.getKey(), target.toString().isEmpty() ? Path.of(".") : target);
    }
  }

  private Path place(String name) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("the archive has more than " + MAX_ENTRIES + " entries");
    }
    Path place = root.resolve(path(name)).normalize();
    if (!place.startsWith(root)) {
      throw escape(name);
    }
    return place;
  }

  private static Path path(String name) throws IOException {
    if (name.indexOf('\0') >= 0) {
      throw new IOException("an entry of the archive has an invalid name");
    }
    return Path.of(name);
  }

  private static IOException escape(String name) {
    return new IOException(
        "the archive's entry " + Literals.quote(name) + " leads outside its folder");
  }
}
