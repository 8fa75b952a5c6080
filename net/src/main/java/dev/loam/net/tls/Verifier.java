package dev.loam.net.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.ASN1OctetString;

/**
 * Has the JDK check a chain against the few authorities that it names. Parsing all of a system's
 * would take longer than a small plan.
 */
final class Verifier implements X509TrustManager {
  private static final String NAME_CONSTRAINTS = "2.5.29.30";

  private final Authorities authorities;

  Verifier(Authorities authorities) {
    this.authorities = authorities;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    List<String> names =
        Stream.of(chain)
            .flatMap(
                each -> Stream.of(each.getSubjectX500Principal(), each.getIssuerX500Principal()))
            .map(name -> new String(name.getEncoded(), ISO_8859_1))
            .toList();
    List<X509Certificate> candidates = new ArrayList<>();
    CertificateException failure = null;
    for (Supplier<List<byte[]>> group : authorities.groups()) {
      Pem.parse(
              group.get().stream()
                  .filter(
                      block -> names.stream().anyMatch(new String(block, ISO_8859_1)::contains)))
          .stream()
          .filter(authority -> isCurrent(authority) && maySpeakFor(authority, chain[0]))
          .forEach(candidates::add);
      try {
        if (!candidates.isEmpty()) {
          trusting(candidates).checkServerTrusted(chain, exchange(chain[0], type));
          return;
        }
      } catch (CertificateException e) {
        failure = e;
      }
    }
    throw new CertificateException(
        isCurrent(chain[0])
            ? "its certificate is not trusted. " + authorities.advice().get()
            : "its certificate is valid only from %s to %s"
                .formatted(chain[0].getNotBefore().toInstant(), chain[0].getNotAfter().toInstant()),
        failure);
  }

  /** The JDK takes an authority whatever its dates, and Go does not. */
  private static boolean isCurrent(X509Certificate certificate) {
    Instant now = Instant.now();
    return !now.isBefore(certificate.getNotBefore().toInstant())
        && !now.isAfter(certificate.getNotAfter().toInstant());
  }

  /** The JDK also passes over the names that an authority is limited to. */
  private static boolean maySpeakFor(X509Certificate authority, X509Certificate server) {
    byte[] wrapped = authority.getExtensionValue(NAME_CONSTRAINTS);
    if (wrapped == null) {
      return true;
    }
    try {
      X509CertSelector selector = new X509CertSelector();
      selector.setNameConstraints(ASN1OctetString.getInstance(wrapped).getOctets());
      return selector.match(server);
    } catch (IOException damaged) {
      return false;
    }
  }

  /**
   * Many a company's certificate says that its key is only for encryption. Go takes it, and the JDK
   * does for the one kind of key exchange that uses a key so.
   */
  private static String exchange(X509Certificate server, String type) {
    return server.getKeyUsage() instanceof boolean[] uses && !uses[0] && uses[2] ? "RSA" : type;
  }

  private static X509TrustManager trusting(List<X509Certificate> anchors) {
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      for (X509Certificate anchor : anchors) {
        store.setCertificateEntry(Integer.toString(store.size()), anchor);
      }
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(store);
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException("loam serves no one");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
