package dev.loam.install.module;

import dev.loam.hcl.format.Literals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A place in a cloud's object store that holds a module: one archive, or a folder's files. */
sealed interface ModuleBucket permits S3Modules, GcsModules {
  /** The archive's name, or the folder's. */
  String key();

  /** The names that start with the prefix. */
  List<String> list(String prefix) throws IOException;

  /** The version that the source asks for is of {@link #key} alone. */
  void download(String name, Path file) throws IOException;

  default void downloadFolder(Path folder) throws IOException {
    String prefix = key().endsWith("/") ? key() : key() + "/";
    // A name that ends in a slash only marks a folder.
    List<String> names =
        list(prefix).stream()
            .filter(name -> name.startsWith(prefix) && !name.endsWith("/"))
            .toList();
    if (names.isEmpty()) {
      throw new IOException(
          "the bucket has nothing under "
              + Literals.quote(prefix)
              + ". If that is an archive, add ?archive=zip or ?archive=tar.gz to the source");
    }
    for (String name : names) {
      Path file =
          name.contains("\0")
              ? folder
              : Path.of(folder.toString(), name.substring(prefix.length())).normalize();
      if (!file.startsWith(folder) || file.equals(folder)) {
        throw new IOException("the object " + Literals.quote(name) + " leads outside its folder");
      }
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      download(name, file);
    }
  }
}
