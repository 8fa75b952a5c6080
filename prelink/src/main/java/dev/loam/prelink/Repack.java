package dev.loam.prelink;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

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
      Map<String, byte[]> contents = new LinkedHashMap<>();
      try (ZipFile jar = new ZipFile(name)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (!entry.getName().matches(UNUSED)) {
            contents.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
          }
        }
      }
      StoredJar.write(contents, Path.of(name));
    }
  }
}
