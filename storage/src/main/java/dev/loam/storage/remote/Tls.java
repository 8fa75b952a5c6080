package dev.loam.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Authorities;
import java.io.IOException;
import java.io.StringReader;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.jspecify.annotations.Nullable;

/** Whom a backend trusts and who it says it is, from PEM texts. */
public final class Tls {
  private final Settings settings;
  private TrustManager @Nullable [] trust;
  private KeyManager @Nullable [] keys;

  /** {@code authorities} replace the usual ones. */
  public Tls(Settings settings, boolean insecure, byte @Nullable [] authorities) {
    this.settings = settings;
    if (insecure) {
      trust = new TrustManager[] {new Credulous()};
    } else if (authorities != null) {
      trustOnly(authorities);
    } else if (settings.variable("SSL_CERT_FILE", "SSL_CERT_DIR") != null
        || Authorities.inPlaceOfRuntimeList().isPresent()) {
      try {
        trust =
            new TrustManager[] {
              Authorities.trusted(
                  settings.context().workingDirectory(), settings.context().environment())
            };
      } catch (IOException e) {
        throw settings.invalid(e.getMessage() + ".");
      }
    }
  }

  private void trustOnly(byte[] authorities) {
    try {
      trust = new TrustManager[] {Authorities.trusting(Authorities.parse(authorities))};
    } catch (CertificateException e) {
      throw settings.invalid(
          "The certificate authority must be one or more certificates in PEM form.");
    }
  }

  /** Presents a client certificate, if both parts are given. */
  public Tls identifiedBy(byte @Nullable [] certificate, byte @Nullable [] key) {
    if (certificate == null && key == null) {
      return this;
    }
    if (certificate == null || key == null) {
      throw settings.invalid("A client certificate and its private key must be given together.");
    }
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setKeyEntry(
          "client",
          Keys.read(key),
          new char[0],
          Authorities.parse(certificate).toArray(Certificate[]::new));
      KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
      factory.init(store, new char[0]);
      keys = factory.getKeyManagers();
      return this;
    } catch (GeneralSecurityException | IOException e) {
      throw settings.invalid(
          "The client certificate and its private key must be in PEM form, with no passphrase.");
    }
  }

  public SSLContext context() {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys, trust, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  /** A class of its own, so that the library loads only for a client certificate. */
  private static final class Keys {
    static PrivateKey read(byte[] pem) throws IOException {
      try (PEMParser parser = new PEMParser(new StringReader(new String(pem, UTF_8)))) {
        for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
          if ((item instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : item)
              instanceof PrivateKeyInfo key) {
            return new JcaPEMKeyConverter().getPrivateKey(key);
          }
        }
      } catch (IllegalStateException badBase64) {
        throw new IOException(badBase64);
      }
      throw new IOException("there is no key");
    }
  }

  /**
   * What the user asks for by turning verification off. Being "extended", it skips the name's check
   * too.
   */
  private static final class Credulous extends X509ExtendedTrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
