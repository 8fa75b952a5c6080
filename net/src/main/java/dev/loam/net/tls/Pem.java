package dev.loam.net.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.jspecify.annotations.Nullable;

/** Certificates and keys in PEM form. Whatever else a file holds is passed over. */
public final class Pem {
  private static final String BEGIN = "-----BEGIN CERTIFICATE-----";
  private static final String END = "-----END CERTIFICATE-----";

  private Pem() {}

  public static List<X509Certificate> certificates(byte[] pem) {
    return parse(blocks(pem).stream());
  }

  /** The bytes of each certificate, which are much quicker to find than to parse. */
  static List<byte[]> blocks(byte[] pem) {
    String text = new String(pem, ISO_8859_1);
    List<byte[]> blocks = new ArrayList<>();
    for (int begin = text.indexOf(BEGIN); begin >= 0; ) {
      int next = text.indexOf(BEGIN, begin + BEGIN.length());
      int end = text.indexOf(END, begin + BEGIN.length(), next < 0 ? text.length() : next);
      try {
        if (end >= 0) {
          blocks.add(Base64.getMimeDecoder().decode(text.substring(begin + BEGIN.length(), end)));
        }
      } catch (IllegalArgumentException notBase64) {
        // One damaged block does not spoil the others.
      }
      begin = next;
    }
    return blocks;
  }

  static List<X509Certificate> parse(Stream<byte[]> blocks) {
    return blocks.map(Pem::certificate).filter(Objects::nonNull).toList();
  }

  private static @Nullable X509Certificate certificate(byte[] block) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(block));
    } catch (CertificateException damaged) {
      return null;
    }
  }

  /** The first key that has no passphrase. */
  public static PrivateKey privateKey(byte[] pem) throws IOException {
    return Keys.read(pem);
  }

  /** A class of its own, so that the library loads only for a key. */
  private static final class Keys {
    static PrivateKey read(byte[] pem) throws IOException {
      String text = new String(pem, ISO_8859_1);
      try (PEMParser parser =
          new PEMParser(new StringReader(text.substring(Math.max(0, text.indexOf("-----")))))) {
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
}
