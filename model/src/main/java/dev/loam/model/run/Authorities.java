package dev.loam.model.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The certificate authorities of the machine that loam runs on, which the peers trust too. A
 * packaged runtime's own list is that of the machine that built it.
 */
public final class Authorities {
  private Authorities() {}

  /** A file of PEM certificates, where Linux systems keep one. */
  public static Optional<Path> systemBundle() {
    return Stream.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")
        .map(Path::of)
        .filter(Files::isReadable)
        .findFirst();
  }

  /** The system's bundle in a package. A checkout keeps the list that its own Java was given. */
  public static Optional<Path> inPlaceOfRuntimeList() {
    return Boolean.getBoolean("loam.packaged") ? systemBundle() : Optional.empty();
  }
}
