package dev.loam.model.run;

import dev.loam.hcl.source.FileErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * The certificate authorities of the machine that loam runs on, which the peers trust too. A
 * packaged runtime's own list is that of the machine that built it.
 */
public final class Authorities {
  private Authorities() {}

  /** A file of PEM certificates, where Linux systems keep one. */
  private static Optional<Path> systemBundle() {
    return Stream.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")
        .map(Path::of)
        .filter(Files::isReadable)
        .findFirst();
  }

  /** The system's bundle in a package. A checkout keeps the list that its own Java was given. */
  public static Optional<Path> inPlaceOfRuntimeList() {
    return Boolean.getBoolean("loam.packaged") ? systemBundle() : Optional.empty();
  }

  /**
   * Trusts what {@code SSL_CERT_FILE} and {@code SSL_CERT_DIR} name and, as the peers do unless
   * both are set, the system's authorities.
   */
  public static X509TrustManager trusted(Path workingDirectory, Map<String, String> environment)
      throws IOException {
    List<Certificate> certificates = new ArrayList<>();
    String named = environment.getOrDefault("SSL_CERT_FILE", "");
    if (!named.isEmpty()) {
      try {
        certificates.addAll(parse(Files.readAllBytes(workingDirectory.resolve(named))));
      } catch (IOException e) {
        throw new IOException(
            "SSL_CERT_FILE names " + named + ", which cannot be read: " + FileErrors.reason(e), e);
      } catch (CertificateException e) {
        throw new IOException(
            "SSL_CERT_FILE names " + named + ", which is not a file of PEM certificates", e);
      }
    }
    List<Path> others = new ArrayList<>();
    for (String name : environment.getOrDefault("SSL_CERT_DIR", "").split(":", -1)) {
      if (!name.isEmpty() && Files.isDirectory(workingDirectory.resolve(name))) {
        try (Stream<Path> files = Files.list(workingDirectory.resolve(name))) {
          files.filter(Files::isRegularFile).forEach(others::add);
        }
      }
    }
    if (others.isEmpty() || certificates.isEmpty()) {
      systemBundle().ifPresent(others::add);
    }
    for (Path file : others) {
      try {
        certificates.addAll(parse(Files.readAllBytes(file)));
      } catch (IOException | CertificateException e) {
        // Such folders hold other files too.
      }
    }
    return trusting(certificates);
  }

  /** Trusts only these or, given none, the runtime's own list. */
  public static X509TrustManager trusting(List<Certificate> authorities) {
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      for (Certificate authority : authorities) {
        store.setCertificateEntry(Integer.toString(store.size()), authority);
      }
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(authorities.isEmpty() ? null : store);
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** One or more certificates in PEM form. */
  public static List<Certificate> parse(byte[] pem) throws CertificateException {
    List<Certificate> found =
        List.copyOf(
            CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(pem)));
    if (found.isEmpty()) {
      throw new CertificateException("there is none");
    }
    return found;
  }
}
