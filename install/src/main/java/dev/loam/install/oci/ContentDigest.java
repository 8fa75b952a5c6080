package dev.loam.install.oci;

import dev.loam.functions.FileDigests;
import dev.loam.hcl.format.Literals;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;

/** Names content by its hash. */
public record ContentDigest(String algorithm, String hex) {
  public static ContentDigest parse(String text) throws IOException {
    if (!text.matches("sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}")) {
      throw new IOException(
          Literals.quote(text) + " is not a digest, such as sha256: and 64 hexadecimal digits");
    }
    return new ContentDigest(text.substring(0, 6), text.substring(7));
  }

  void verify(byte[] content) throws IOException {
    require(Hashes.start(standardName()).digest(content));
  }

  void verify(Path file) throws IOException {
    require(FileDigests.of(file, standardName()));
  }

  private void require(byte[] actual) throws IOException {
    if (!HexFormat.of().formatHex(actual).equals(hex)) {
      throw new IOException("what the registry sent for " + this + " does not have that digest");
    }
  }

  private String standardName() {
    return "SHA-" + algorithm.substring(3);
  }

  @Override
  public String toString() {
    return algorithm + ":" + hex;
  }
}
