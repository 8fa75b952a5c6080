package dev.loam.net.tls;

import dev.loam.hcl.source.FileErrors;
import dev.loam.net.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Certificate authorities, in groups that are read only when the earlier ones do not do.
 *
 * @param advice what to tell someone whose server none of them vouches for
 */
public record Authorities(List<Supplier<List<byte[]>>> groups, Supplier<String> advice) {
  private static final List<String> SYSTEM_FILES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/pki/tls/cacert.pem",
          "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
          "/etc/ssl/cert.pem");
  private static final String SYSTEM_FOLDERS = "/etc/ssl/certs:/etc/pki/tls/certs";

  /**
   * Those of one file and of some folders. {@code SSL_CERT_FILE} takes the place of the system's
   * file and {@code SSL_CERT_DIR} of its folders. As in Go, what cannot be read is passed over.
   */
  public static Authorities of(Surroundings surroundings) {
    String file = surroundings.variable("SSL_CERT_FILE");
    String folders = surroundings.variable("SSL_CERT_DIR");
    return new Authorities(
        List.of(
            () ->
                (file == null ? SYSTEM_FILES.stream() : Stream.of(file))
                    .map(surroundings::path)
                    .filter(Files::isReadable)
                    .findFirst()
                    .map(Authorities::inFile)
                    .orElseGet(() -> file == null && folders == null ? ofRuntime() : List.of()),
            () ->
                Stream.of((folders == null ? SYSTEM_FOLDERS : folders).split(":"))
                    .filter(folder -> !folder.isEmpty())
                    .flatMap(folder -> inFolder(surroundings.path(folder)).stream())
                    .toList()),
        () -> advice(surroundings, file));
  }

  /** Only those in a text that {@code setting} gave, or null if it has none. */
  public static @Nullable Authorities in(String setting, byte[] pem) {
    List<byte[]> blocks = Pem.blocks(pem);
    return blocks.stream().noneMatch(block -> !Pem.parse(Stream.of(block)).isEmpty())
        ? null
        : new Authorities(List.of(() -> blocks), () -> only(setting));
  }

  /** Only those in a folder that {@code setting} named. */
  public static Authorities under(String setting, Path folder) {
    return new Authorities(List.of(() -> inFolder(folder)), () -> only(setting));
  }

  private static String only(String setting) {
    return "Only the authorities in " + setting + " are trusted";
  }

  private static String advice(Surroundings surroundings, @Nullable String file) {
    if (file == null) {
      return "SSL_CERT_FILE can name the authority that signed it";
    }
    String start = "SSL_CERT_FILE names " + file + ", which ";
    try {
      return Pem.certificates(Files.readAllBytes(surroundings.path(file))).isEmpty()
          ? start + "is not a file of PEM certificates"
          : start + "must have the authority that signed it";
    } catch (IOException e) {
      return start + "cannot be read: " + FileErrors.reason(e);
    }
  }

  /** For a machine without a bundle, such as a slim container. */
  static List<byte[]> ofRuntime() {
    Path file = Path.of(System.getProperty("java.home"), "lib/security/cacerts");
    List<byte[]> blocks = new ArrayList<>();
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), (char[]) null);
      for (String alias : Collections.list(store.aliases())) {
        blocks.add(store.getCertificate(alias).getEncoded());
      }
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      return List.of();
    }
    return blocks;
  }

  private static List<byte[]> inFile(Path file) {
    try {
      return Pem.blocks(Files.readAllBytes(file));
    } catch (IOException e) {
      return List.of();
    }
  }

  private static List<byte[]> inFolder(Path folder) {
    List<byte[]> blocks = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      files.filter(Files::isRegularFile).forEach(file -> blocks.addAll(inFile(file)));
    } catch (IOException e) {
      return List.of();
    }
    return blocks;
  }
}
