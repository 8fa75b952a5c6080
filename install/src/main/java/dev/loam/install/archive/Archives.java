package dev.loam.install.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Zip files, and tar files with their usual compressions. */
public final class Archives {
  private static final int DOS_FOLDER = 0x10;

  private Archives() {}

  /** {@code format} is a file name's ending, such as {@code tar.gz}. */
  public static void unpack(Path archive, String format, Path folder) throws IOException {
    Extraction extraction = new Extraction(folder);
    if (format.equals("zip")) {
      unzip(archive, extraction);
    } else {
      try (InputStream raw = new BufferedInputStream(Files.newInputStream(archive));
          TarArchiveInputStream tar = new TarArchiveInputStream(decompress(raw, format), "UTF-8")) {
        untar(tar, extraction);
      }
    }
    extraction.finish();
  }

  private static InputStream decompress(InputStream raw, String format) throws IOException {
    return switch (format) {
      case "tar" -> raw;
      case "tar.gz", "tgz" -> new GZIPInputStream(raw);
      case "tar.bz2", "tar.tbz2", "tbz2" -> new BZip2CompressorInputStream(raw, true);
      case "tar.xz", "txz" -> new XZCompressorInputStream(raw, true);
      default -> throw new IOException("loam cannot unpack the format " + Literals.quote(format));
    };
  }

  private static void unzip(Path archive, Extraction extraction) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        // The library does not compare an entry with its checksum.
        try (CheckedInputStream content =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          if (isFolder(entry)) {
            extraction.folder(entry.getName());
          } else if (entry.isUnixSymlink()) {
            byte[] target = content.readNBytes(4096);
            extraction.link(entry.getName(), new String(target, UTF_8), target);
          } else {
            extraction.file(entry.getName(), content, isExecutable(entry.getUnixMode()));
            if (content.getChecksum().getValue() != entry.getCrc()) {
              throw new IOException(
                  "the archive's entry " + Literals.quote(entry.getName()) + " is damaged");
            }
          }
        }
      }
    }
  }

  private static void untar(TarArchiveInputStream tar, Extraction extraction) throws IOException {
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (entry.isDirectory()) {
        extraction.folder(entry.getName());
      } else if (entry.isSymbolicLink()) {
        extraction.link(entry.getName(), entry.getLinkName(), new byte[0]);
      } else if (entry.isLink()) {
        extraction.hardLink(entry.getName(), entry.getLinkName());
      } else {
        extraction.file(entry.getName(), tar, isExecutable(entry.getMode()));
      }
    }
  }

  /** Not every tool ends a folder's name with a slash. */
  private static boolean isFolder(ZipArchiveEntry entry) {
    return entry.isDirectory()
        || (entry.getPlatform() == ZipArchiveEntry.PLATFORM_UNIX
            ? (entry.getUnixMode() & UnixStat.FILE_TYPE_FLAG) == UnixStat.DIR_FLAG
            : (entry.getExternalAttributes() & DOS_FOLDER) != 0);
  }

  private static boolean isExecutable(int mode) {
    return (mode & 0100) != 0;
  }
}
