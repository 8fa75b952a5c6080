package dev.loam.net.tls;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** A client's certificate, with the chain behind it, and its key. */
public record Identity(List<X509Certificate> chain, PrivateKey key) {
  /** Throws unless both are in PEM form, with no passphrase. */
  public static Identity of(byte[] certificate, byte[] key) throws IOException {
    List<X509Certificate> chain = Pem.certificates(certificate);
    if (chain.isEmpty()) {
      throw new IOException("there is no certificate");
    }
    return new Identity(chain, Pem.privateKey(key));
  }

  public KeyManager[] managers() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry("client", key, new char[0], chain.toArray(Certificate[]::new));
    KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
    factory.init(store, new char[0]);
    return factory.getKeyManagers();
  }

  @Override
  public String toString() {
    return chain.getFirst().getSubjectX500Principal().toString();
  }
}
