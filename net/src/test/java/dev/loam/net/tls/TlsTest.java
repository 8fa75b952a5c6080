package dev.loam.net.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.net.Loopback;
import dev.loam.net.Urls;
import dev.loam.net.http.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.tls.HeldCertificate;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralSubtree;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.NameConstraints;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final HeldCertificate AUTHORITY = authority().build();

  private final Loopback loopback = new Loopback();
  @TempDir Path folder;

  private static HeldCertificate.Builder authority() {
    return new HeldCertificate.Builder().commonName("Office").certificateAuthority(0);
  }

  @AfterEach
  void stop() throws IOException {
    loopback.close();
  }

  private int get(HeldCertificate authority, String name, Tls tls) throws IOException {
    HeldCertificate server =
        new HeldCertificate.Builder().addSubjectAlternativeName(name).signedBy(authority).build();
    int port = loopback.serve(Loopback.secured(server, loopback.answering("204 None")));
    return new Http(Loopback.surroundings(folder))
        .with(tls)
        .request("GET", Urls.parse("https://127.0.0.1:" + port))
        .send()
        .status();
  }

  private int get(String... variables) throws IOException {
    return get(AUTHORITY, "127.0.0.1", Tls.of(Loopback.surroundings(folder, variables)));
  }

  private static Tls only(HeldCertificate authority) {
    return new Tls(
        Authorities.in("\"ca\"", authority.certificatePem().getBytes(UTF_8)), null, null);
  }

  @Test
  void aFileMayHoldOtherThings() throws IOException {
    Files.writeString(
        folder.resolve("ca"),
        ("\uFEFF# ours\n"
                + AUTHORITY.privateKeyPkcs8Pem()
                + "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
                + authority().build().certificatePem()
                + AUTHORITY.certificatePem())
            .replace("\n", "\r\n"));
    assertThat(get("SSL_CERT_FILE", "ca")).isEqualTo(204);
  }

  @Test
  void aFileThatIsNoUseIsPassedOverAndNamedIfThatMatters() throws IOException {
    Files.createDirectory(folder.resolve("more"));
    Files.writeString(folder.resolve("more/ca"), AUTHORITY.certificatePem());
    Files.writeString(folder.resolve("more/README"), "No certificate.");

    assertThat(get("SSL_CERT_FILE", "absent", "SSL_CERT_DIR", "none:more")).isEqualTo(204);
    assertThatThrownBy(() -> get("SSL_CERT_FILE", "absent"))
        .hasMessageContaining("SSL_CERT_FILE names absent, which cannot be read");
    assertThatThrownBy(() -> get("SSL_CERT_FILE", "more/README"))
        .hasMessageContaining("is not a file of PEM certificates");
    assertThatThrownBy(this::get).hasMessageContaining("SSL_CERT_FILE can name");
    assertThat(loopback.heard).hasSize(1);
  }

  @Test
  void eitherVariableKeepsTheSystemsAuthoritiesAndBothReplaceThem() {
    assertThat(count("SSL_CERT_FILE", "absent")).isPositive();
    assertThat(count("SSL_CERT_DIR", "absent")).isPositive();
    assertThat(count("SSL_CERT_FILE", "absent", "SSL_CERT_DIR", "absent")).isZero();
  }

  private int count(String... variables) {
    return Authorities.of(Loopback.surroundings(folder, variables)).groups().stream()
        .mapToInt(group -> group.get().size())
        .sum();
  }

  @Test
  void anAuthorityMustHaveSignedAndBeCurrent() {
    assertThatThrownBy(() -> get(AUTHORITY, "127.0.0.1", only(authority().build())))
        .hasMessageContaining("Only the authorities in \"ca\"");
    HeldCertificate expired = authority().validityInterval(0, 1000).build();
    assertThatThrownBy(() -> get(expired, "127.0.0.1", only(expired)))
        .hasMessageContaining("not trusted");
  }

  @Test
  void theNameIsCheckedUnlessNothingIs() throws IOException {
    Tls tls = only(AUTHORITY);
    assertThatThrownBy(() -> get(AUTHORITY, "other.test", tls)).hasMessageContaining("that name");
    assertThatThrownBy(() -> get(AUTHORITY, "127.0.0.1", tls.expecting("other.test")))
        .hasMessageContaining("that name");
    assertThat(get(AUTHORITY, "other.test", tls.expecting("other.test"))).isEqualTo(204);
    assertThat(get(authority().build(), "other.test", tls.trusting(null))).isEqualTo(204);
  }

  /** The same certificate, with an extension that OkHttp cannot write. */
  private static HeldCertificate extended(
      HeldCertificate plain, HeldCertificate signer, ASN1ObjectIdentifier name, ASN1Encodable value)
      throws Exception {
    JcaX509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(plain.certificate());
    ContentSigner signature =
        new JcaContentSignerBuilder("SHA256withECDSA").build(signer.keyPair().getPrivate());
    return new HeldCertificate(
        plain.keyPair(),
        new JcaX509CertificateConverter()
            .getCertificate(builder.addExtension(name, true, value).build(signature)));
  }

  private static HeldCertificate limitedTo(String network) throws Exception {
    GeneralSubtree[] permitted = {
      new GeneralSubtree(new GeneralName(GeneralName.iPAddress, network))
    };
    return extended(
        AUTHORITY, AUTHORITY, Extension.nameConstraints, new NameConstraints(permitted, null));
  }

  @Test
  void anAuthorityVouchesOnlyForTheNamesItIsLimitedTo() throws Exception {
    assertThat(get(AUTHORITY, "127.0.0.1", only(limitedTo("127.0.0.0/8")))).isEqualTo(204);
    assertThatThrownBy(() -> get(AUTHORITY, "127.0.0.1", only(limitedTo("10.0.0.0/8"))))
        .hasMessageContaining("not trusted");
  }

  @Test
  void aKeyThatIsSaidToBeForEncryptionIsTaken() throws Exception {
    HeldCertificate plain =
        new HeldCertificate.Builder()
            .addSubjectAlternativeName("a.test")
            .rsa2048()
            .signedBy(AUTHORITY)
            .build();
    X509Certificate[] chain = {
      extended(plain, AUTHORITY, Extension.keyUsage, new KeyUsage(KeyUsage.keyEncipherment))
          .certificate()
    };
    assertThatCode(
            () -> new Verifier(only(AUTHORITY).authorities()).checkServerTrusted(chain, "UNKNOWN"))
        .doesNotThrowAnyException();
  }

  @Test
  void aServerIsToldOfAnOddName() throws IOException {
    for (String name : List.of("my_host.test", "vault")) {
      SSLSocketFactory sockets = new Renaming(only(AUTHORITY).sockets(), null);
      try (Socket plain = new Socket(InetAddress.getLoopbackAddress(), loopback.serve(_ -> {}))) {
        SSLSocket socket = (SSLSocket) sockets.createSocket(plain, name, 443, true);
        assertThat(socket.getSSLParameters().getServerNames())
            .singleElement()
            .extracting(SNIServerName::getEncoded)
            .isEqualTo(name.getBytes(UTF_8));
      }
    }
  }

  @Test
  void theRuntimeHasAuthoritiesForAMachineWithoutAny() {
    assertThat(Pem.parse(Authorities.ofRuntime().stream())).isNotEmpty();
  }
}
