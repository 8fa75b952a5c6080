package dev.loam.install.origin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/** Checks detached PGP signatures. */
final class Signatures {
  private Signatures() {}

  /**
   * The id of the key that signed the document. A release outlives its key, so expiry is not
   * checked.
   */
  static String signer(byte[] document, byte[] detached, List<String> armouredKeys)
      throws IOException {
    try {
      if (new BcPGPObjectFactory(decode(detached)).nextObject()
          instanceof PGPSignatureList signatures) {
        for (String armoured : armouredKeys) {
          for (PGPPublicKeyRing ring :
              new BcPGPPublicKeyRingCollection(decode(armoured.getBytes(UTF_8)))) {
            for (PGPSignature signature : signatures) {
              if (verifies(signature, ring, document)) {
                return HexFormat.of().withUpperCase().toHexDigits(ring.getPublicKey().getKeyID());
              }
            }
          }
        }
      }
    } catch (IOException | PGPException | RuntimeException e) {
      throw new IOException(
          "the release's signature, or the registry's key for it, cannot be read", e);
    }
    throw new IOException(
        "the release's checksums are not signed by a key that the registry lists for it");
  }

  private static boolean verifies(PGPSignature signature, PGPPublicKeyRing ring, byte[] document)
      throws PGPException {
    PGPPublicKey key = ring.getPublicKey(signature.getKeyID());
    if (key == null
        || key.hasRevocation()
        || ring.getPublicKey().hasRevocation()
        || signature.getSignatureType() > PGPSignature.CANONICAL_TEXT_DOCUMENT) {
      return false;
    }
    signature.init(new BcPGPContentVerifierBuilderProvider(), key);
    signature.update(document);
    return signature.verify();
  }

  private static InputStream decode(byte[] bytes) throws IOException {
    return PGPUtil.getDecoderStream(new ByteArrayInputStream(bytes));
  }
}
