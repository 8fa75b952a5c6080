package dev.loam.install.oci;

import dev.loam.hcl.format.Literals;
import dev.loam.install.lock.PackageHashes;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Names content by its hash. */
public record Digest(String algorithm, String hex) {
  public static Digest parse(String text) throws IOException {
    if (!text.matches("sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}")) {
      throw new IOException(
          Literals.quote(text) + " is not a digest, such as sha256: and 64 hexadecimal digits");
    }
    return new Digest(text.substring(0, 6), text.substring(7));
  }

  void verify(byte[] content) throws IOException {
    require(hasher().digest(content));
  }

  void verify(Path file) throws IOException {
    require(PackageHashes.digest(file, hasher()));
  }

  private void require(byte[] actual) throws IOException {
    if (!HexFormat.of().formatHex(actual).equals(hex)) {
      throw new IOException("what the registry sent for " + this + " does not have that digest");
    }
  }

  private MessageDigest hasher() {
    try {
      return MessageDigest.getInstance("SHA-" + algorithm.substring(3));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public String toString() {
    return algorithm + ":" + hex;
  }
}
