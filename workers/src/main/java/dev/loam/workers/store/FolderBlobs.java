package dev.loam.workers.store;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.storage.store.Blobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shared folder. A name is a run's folder, a slash and a file. */
record FolderBlobs(Path folder) implements Blobs {
  @Override
  public byte @Nullable [] get(String name) {
    try {
      return Files.readAllBytes(folder.resolve(name));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void put(String name, byte[] content) {
    Path file = folder.resolve(name);
    try {
      Path draft =
          Files.createDirectories(requireNonNull(file.getParent()))
              .resolve("draft-" + UUID.randomUUID());
      Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void delete(String name) {
    try {
      Files.deleteIfExists(folder.resolve(name));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void deleteAll(List<String> names) {
    names.forEach(this::delete);
    if (!names.isEmpty()) {
      // This fails while the run's folder holds anything.
      var _ = requireNonNull(folder.resolve(names.getFirst()).getParent()).toFile().delete();
    }
  }

  @Override
  public List<String> list(String prefix) {
    try (Stream<Path> files =
        Files.list(folder.resolve(prefix.substring(0, prefix.indexOf('/'))))) {
      return files
          .map(file -> folder.relativize(file).toString())
          .filter(name -> name.startsWith(prefix))
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public String permissions(String prefix) {
    return "read and write in " + folder;
  }

  private DiagnosticException failure(IOException cause) {
    return new DiagnosticException(
        "Cannot use the store " + folder, FileErrors.reason(cause) + ".");
  }
}
