package dev.loam.cli;

import dev.loam.model.process.Program;
import dev.loam.model.run.Cancellation;
import dev.loam.values.codec.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a large file with OpenSSL or, failing that, in a second JVM. Only Java's optimising
 * compiler uses the processor's hash instructions, which are over ten times as fast, and most
 * commands run without it.
 */
public final class HashingProcess {
  /** Only the hashes are compiled, and the method that matters as soon as it has been called. */
  private static final List<String> OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-Xmx16m",
          "-XX:-UsePerfData",
          "-Xlog:disable",
          "-XX:-TieredCompilation",
          "-Xbatch",
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=compileonly,sun.security.provider.*::*",
          "-XX:CompileCommand=CompileThresholdScaling,*DigestBase::implCompressMultiBlock,0.0001");

  private HashingProcess() {}

  /** Takes an algorithm and a file, and writes the hash's bytes. */
  public static void main(String[] arguments) throws IOException {
    MessageDigest primer = Hashes.start(arguments[0]);
    for (int i = 0; i < 4; i++) {
      primer.update(new byte[128]);
    }
    System.out.write(Hashes.ofFile(Path.of(arguments[1]), arguments[0]));
    System.out.flush();
  }

  /** Null after any failure, which hashing in this process then either avoids or explains. */
  static byte @Nullable [] hash(Path file, String algorithm) {
    return withOpenSsl(file, algorithm) instanceof byte[] hash ? hash : withJava(file, algorithm);
  }

  /** The system's own, since the command gets no {@code PATH}. It starts 60 ms sooner than Java. */
  static byte @Nullable [] withOpenSsl(Path file, String algorithm) {
    String option = "-" + algorithm.replace("-", "").toLowerCase(Locale.ROOT);
    return run(List.of("openssl", "dgst", "-binary", option), file, algorithm);
  }

  static byte @Nullable [] withJava(Path file, String algorithm) {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(OPTIONS);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            HashingProcess.class.getName(),
            algorithm));
    return run(command, file, algorithm);
  }

  private static byte @Nullable [] run(List<String> start, Path file, String algorithm) {
    List<String> command = new ArrayList<>(start);
    command.add(file.toAbsolutePath().toString());
    try {
      byte[] hash =
          Program.of(command, Path.of("").toAbsolutePath(), Map.of("LC_ALL", "C.UTF-8"))
              .run(new Cancellation())
              .orThrow();
      return hash.length == Hashes.start(algorithm).getDigestLength() ? hash : null;
    } catch (IOException e) {
      return null;
    }
  }
}
