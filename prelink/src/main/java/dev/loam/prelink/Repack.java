package dev.loam.prelink;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Stores the jars' contents uncompressed, so that the package's archive can compress what their
 * classes share.
 */
public final class Repack {
  /** Netty's native libraries for several platforms, which loam turns off. */
  private static final String UNUSED = "META-INF/native/(lib)?io_grpc_netty_.*";

  private Repack() {}

  public static void main(String[] jars) throws IOException {
    for (String name : jars) {
      Path draft = Path.of(name + ".new");
      try (ZipFile jar = new ZipFile(name);
          ZipOutputStream out =
              new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
        for (ZipEntry entry :
            jar.stream().filter(each -> !each.getName().matches(UNUSED)).toList()) {
          ZipEntry stored = new ZipEntry(entry.getName());
          stored.setMethod(ZipEntry.STORED);
          stored.setSize(entry.getSize());
          stored.setCrc(entry.getCrc());
          stored.setTime(entry.getTime());
          out.putNextEntry(stored);
          jar.getInputStream(entry).transferTo(out);
        }
      }
      Files.move(draft, Path.of(name), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
