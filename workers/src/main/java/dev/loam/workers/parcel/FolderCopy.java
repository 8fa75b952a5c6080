package dev.loam.workers.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.values.codec.Hashes;
import dev.loam.workers.store.RunStore;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A private copy of some of the client's files, each under its full path, so that relative paths
 * hold.
 */
public final class FolderCopy implements AutoCloseable {
  private record Stamp(long size, FileTime changed) {}

  private final Path top;
  private Map<Path, Stamp> known = Map.of();

  private FolderCopy(Path top) {
    this.top = top;
  }

  /**
   * Copies with one {@code label} have the same path, unless two exist at once, so that a plan's
   * absolute paths hold in its apply.
   */
  public static FolderCopy create(Path within, String label) {
    byte[] name = label.getBytes(UTF_8);
    try {
      Path parent = Files.createDirectories(within).toRealPath();
      for (int number = 0; ; number++) {
        try {
          return new FolderCopy(
              Files.createDirectory(
                  parent.resolve(Hashes.sha256(name, name.length).substring(0, 16) + "-" + number),
                  PosixFilePermissions.asFileAttribute(
                      PosixFilePermissions.fromString("rwx------"))));
        } catch (FileAlreadyExistsException e) {
          // Another job has it, or a worker that died left it.
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public Path top() {
    return top;
  }

  public Path copyOf(Path original) {
    return Path.of(top.toString(), original.normalize().toString());
  }

  public Path original(Path copy) {
    return copy.startsWith(top) ? Path.of("/").resolve(top.relativize(copy)) : copy;
  }

  public void unpack(RunStore store, Collection<Parcel.Sent> parcels, Path workingDirectory) {
    try {
      Files.createDirectories(copyOf(workingDirectory));
      for (Parcel.Sent sent : parcels) {
        store.get(sent.parcel(), Parcel.class).unpack(Path.of(sent.folder()), this::copyOf);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The files that were written or deleted since the last call, named from the top. */
  public Parcel changes() {
    Map<Path, Stamp> before = known;
    List<Parcel.Content> contents = new ArrayList<>();
    long size = 0;
    remember();
    try {
      for (Map.Entry<Path, Stamp> file : known.entrySet()) {
        if (!file.getValue().equals(before.get(file.getKey()))) {
          size += file.getValue().size();
          if (size > Parcel.LARGEST) {
            throw Parcel.tooLarge(original(requireNonNull(file.getKey().getParent())));
          }
          contents.add(Parcel.Content.of(file.getKey(), top.relativize(file.getKey()).toString()));
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    before.keySet().stream()
        .filter(file -> !known.containsKey(file))
        .forEach(file ->
            contents.add(
                new Parcel.Content(
                    top.relativize(file).toString(), Parcel.Form.GONE, new byte[0])));
    return new Parcel(contents);
  }

  /** What is there now does not count as a change. */
  public void remember() {
    Map<Path, Stamp> found = new TreeMap<>();
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.toList()) {
        BasicFileAttributes attributes =
            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (attributes.isRegularFile()) {
          found.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime()));
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    known = found;
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static DiagnosticException failure(IOException cause) {
    return new DiagnosticException("Cannot use the worker's folder", FailureWords.sentence(cause));
  }
}
