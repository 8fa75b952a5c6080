package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Date;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.sig.KeyFlags;
import org.bouncycastle.crypto.generators.RSAKeyPairGenerator;
import org.bouncycastle.crypto.params.RSAKeyGenerationParameters;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPKeyPair;

/** A fresh PGP key, such as a provider's author has. */
final class SigningKey {
  private final PGPKeyPair pair;

  @SuppressWarnings("JavaUtilDate")
  SigningKey() {
    RSAKeyPairGenerator keys = new RSAKeyPairGenerator();
    keys.init(
        new RSAKeyGenerationParameters(BigInteger.valueOf(65537), new SecureRandom(), 2048, 12));
    try {
      pair =
          new BcPGPKeyPair(
              4, PublicKeyAlgorithmTags.RSA_GENERAL, keys.generateKeyPair(), new Date());
    } catch (PGPException e) {
      throw new AssertionError(e);
    }
  }

  String armoured() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (ArmoredOutputStream out = new ArmoredOutputStream(text)) {
      PGPSignatureSubpacketGenerator uses = new PGPSignatureSubpacketGenerator();
      uses.setKeyFlags(false, KeyFlags.SIGN_DATA | KeyFlags.CERTIFY_OTHER);
      PGPSignatureGenerator signer = signer(PGPSignature.POSITIVE_CERTIFICATION);
      signer.setHashedSubpackets(uses.generate());
      PGPPublicKey.addCertification(
              pair.getPublicKey(),
              "tests",
              signer.generateCertification("tests", pair.getPublicKey()))
          .encode(out);
    } catch (PGPException e) {
      throw new AssertionError(e);
    }
    return text.toString(UTF_8);
  }

  byte[] sign(byte[] document) throws IOException {
    try {
      PGPSignatureGenerator signer = signer(PGPSignature.BINARY_DOCUMENT);
      signer.update(document);
      return signer.generate().getEncoded();
    } catch (PGPException e) {
      throw new AssertionError(e);
    }
  }

  private PGPSignatureGenerator signer(int type) throws PGPException {
    PGPSignatureGenerator signer =
        new PGPSignatureGenerator(
            new BcPGPContentSignerBuilder(
                PublicKeyAlgorithmTags.RSA_GENERAL, HashAlgorithmTags.SHA256),
            pair.getPublicKey());
    signer.init(type, pair.getPrivateKey());
    return signer;
  }
}
