package dev.loam.install.site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whole folders. Links inside them are never followed. */
public final class FolderTrees {
  private FolderTrees() {}

  /** Whether this is a folder, rather than a link to one. */
  static boolean isReal(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Empty if there is no such folder. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return entries.sorted().toList();
    }
  }

  public static void delete(Path path) throws IOException {
    if (isReal(path)) {
      for (Path entry : list(path)) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  public static void copy(Path from, Path to, Predicate<Path> wanted) throws IOException {
    List<Path> entries = list(from);
    Files.createDirectories(to);
    for (Path entry : entries.stream().filter(wanted).toList()) {
      Path copy = to.resolve(from.relativize(entry));
      if (isReal(entry)) {
        copy(entry, copy, wanted);
      } else {
        Files.copy(entry, copy, LinkOption.NOFOLLOW_LINKS);
      }
    }
  }
}
