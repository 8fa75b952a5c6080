package dev.loam.install.site;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file, folder or link that is built beside its place and then takes that place all at once. */
public final class Draft implements AutoCloseable {
  private final Path target;
  private final Path scratch;

  public Draft(Path target) throws IOException {
    this.target = target;
    scratch =
        Files.createTempDirectory(
            Files.createDirectories(requireNonNull(target.getParent())), ".draft-");
  }

  public static void write(Path target, byte[] content) throws IOException {
    try (Draft draft = new Draft(target)) {
      Files.write(draft.path(), content);
      draft.publish();
    }
  }

  public static void link(Path target, Path existing) throws IOException {
    // A folder that is its own source must not be replaced by a link to itself.
    if (Files.exists(target) && Files.isSameFile(target, existing)) {
      return;
    }
    try (Draft draft = new Draft(target)) {
      Files.createSymbolicLink(draft.path(), existing);
      draft.publish();
    }
  }

  /** Nothing is there yet. */
  public Path path() {
    return scratch.resolve("new");
  }

  /** A place for something that is needed only on the way. */
  public Path temporary(String name) {
    return scratch.resolve(name);
  }

  /** Replaces whatever is in the place. */
  public void publish() throws IOException {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)
        && (FolderTrees.isReal(target) || FolderTrees.isReal(path()))) {
      Files.move(target, scratch.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    FolderTrees.delete(scratch);
  }
}
