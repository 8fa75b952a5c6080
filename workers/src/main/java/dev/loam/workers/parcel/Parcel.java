package dev.loam.workers.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.disk.RealDisk;
import dev.loam.workers.store.BlobRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Some files, named from one folder. */
public record Parcel(List<Content> contents) {
  /** A parcel in the store, and the folder on the client where it belongs. */
  public record Sent(String folder, BlobRef parcel) {}

  public enum Form {
    FILE,
    FOLDER,
    LINK,
    GONE
  }

  /**
   * A link's bytes are the full path of its target on the client. A file's permissions matter to
   * whatever archives it.
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Content(String path, Form form, byte[] bytes, String permissions) {
    Content(String path, Form form, byte[] bytes) {
      this(path, form, bytes, "");
    }

    static Content of(Path file, String path) throws IOException {
      return new Content(
          path,
          Form.FILE,
          Files.readAllBytes(file),
          PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }
  }

  /** It is held in memory whole. */
  static final long LARGEST = 256 << 20;

  static DiagnosticException tooLarge(Path folder) {
    return new DiagnosticException(
        "Too much to send",
        folder
            + " holds more than "
            + (LARGEST >> 20)
            + " MiB of files, which is the limit for one folder. Move out of it what the"
            + " configuration does not need.");
  }

  /** {@code place} says where each of the client's paths is here, or gives null to leave it out. */
  public void unpack(Path folder, Function<Path, @Nullable Path> place) throws IOException {
    for (Content content : contents) {
      if (!(place.apply(folder.resolve(content.path()).normalize()) instanceof Path target)) {
        continue;
      }
      if (content.form() == Form.FOLDER) {
        Files.createDirectories(target);
        continue;
      }
      Files.createDirectories(requireNonNull(target.getParent()));
      Files.deleteIfExists(target);
      if (content.form() == Form.LINK
          && place.apply(Path.of(new String(content.bytes(), UTF_8))) instanceof Path linked) {
        Files.createSymbolicLink(target, linked);
      } else if (content.form() == Form.FILE) {
        RealDisk.writePrivately(target, content.bytes());
        Files.setPosixFilePermissions(
            target, PosixFilePermissions.fromString(content.permissions()));
      }
    }
  }
}
