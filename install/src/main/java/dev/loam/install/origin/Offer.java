package dev.loam.install.origin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/**
 * One package of a provider.
 *
 * @param expected hashes of which the package must match one, if there are any
 * @param signed hashes for the lock file: every platform's if a signature vouches for them, or an
 *     OCI digest
 * @param trust how the package was checked, for people to read
 */
public record Offer(Content content, Set<String> expected, Set<String> signed, String trust) {
  public sealed interface Content {}

  public record Unpacked(Path folder) implements Content {}

  public record Packed(Zip zip) implements Content {}

  /** Puts the zip file at the path. */
  public interface Zip {
    void saveTo(Path file) throws IOException;
  }

  static Offer unchecked(Content content) {
    return new Offer(content, Set.of(), Set.of(), "unauthenticated");
  }
}
