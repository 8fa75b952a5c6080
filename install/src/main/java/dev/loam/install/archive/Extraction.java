package dev.loam.install.archive;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.format.Literals;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes an archive's entries. Links are made last, so nothing is ever written through one. */
final class Extraction {
  private static final long MAX_BYTES = 8L << 30;
  private static final int MAX_ENTRIES = 500_000;

  private final Path root;
  private final Map<Path, Path> links = new LinkedHashMap<>();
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
    if (Files.isDirectory(file)) {
      throw new IOException("the archive has both a folder and a file " + Literals.quote(name));
    }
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
    Path first = place(original);
    if (!first.equals(place(name))) {
      try (InputStream content = Files.newInputStream(first)) {
        file(name, content, Files.isExecutable(first));
      }
    }
  }

  /**
   * A link that would lead outside becomes a plain file, as every link does in Terraform. Its
   * parents will all be real folders, so a link that only climbs first stays inside.
   */
  void link(String name, String text, byte[] plainContent) throws IOException {
    Path link = place(name);
    Path target = path(text).normalize();
    if (link.equals(root)
        || target.isAbsolute()
        || !link.resolveSibling(target).normalize().startsWith(root)) {
      file(name, new ByteArrayInputStream(plainContent), false);
      return;
    }
    Files.createDirectories(requireNonNull(link.getParent()));
    // A link to "." is normalised to no path at all.
    links.put(link, target.toString().isEmpty() ? Path.of(".") : target);
  }

  void finish() throws IOException {
    if (entries == 0) {
      throw new IOException("the archive is empty");
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      // Of two entries with one name, the one that is no link wins.
      if (!Files.exists(link.getKey(), LinkOption.NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(link.getKey(), link.getValue());
      }
    }
  }

  /** A name that starts with a slash starts at the archive's own top. */
  private Path place(String name) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("the archive has more than " + MAX_ENTRIES + " entries");
    }
    Path place = root.resolve(path("./" + name)).normalize();
    if (!place.startsWith(root)) {
      throw new IOException(
          "the archive's entry " + Literals.quote(name) + " leads outside its folder");
    }
    return place;
  }

  private static Path path(String name) throws IOException {
    if (name.indexOf('\0') >= 0) {
      throw new IOException("an entry of the archive has an invalid name");
    }
    return Path.of(name);
  }
}
