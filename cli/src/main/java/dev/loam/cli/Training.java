package dev.loam.cli;

import dev.loam.cli.context.Host;
import dev.loam.cli.flags.ShellWords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The run that the JVM watches to make its start-up cache. It takes a scratch folder whose {@code
 * commands} file lists command lines, which should between them touch all that a usual run does.
 */
public final class Training {
  private Training() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    // Real providers compress their headers, and the one that trains does not.
    Class.forName("com.twitter.hpack.Huffman");

    Path folder = Path.of(arguments[0]);
    Main.prepare();
    // No file of the training is large enough to take this way.
    var _ = HashingProcess.hash(folder.resolve("commands"), "SHA-256");
    Host process = Main.host();
    Map<String, String> environment =
        Map.of(
            "PATH",
            process.environment().getOrDefault("PATH", ""),
            "HOME",
            folder.toString(),
            "TF_CLI_CONFIG_FILE",
            folder.resolve("cli.tfrc").toString(),
            // Requests to the loopback pass it by, once they have looked at it.
            "HTTPS_PROXY",
            "http://127.0.0.1:9",
            "AWS_ACCESS_KEY_ID",
            "fake",
            "AWS_SECRET_ACCESS_KEY",
            "fake-secret");
    Consumer<String> loam =
        line -> {
          Host host =
              new Host(
                  folder,
                  environment,
                  InputStream.nullInputStream(),
                  process.out(),
                  process.err(),
                  process.keyboard(),
                  process.signals());
          // A machine that cannot run some of this still gets a cache, only a less useful one.
          Loam.run(host, ShellWords.split("commands", line));
        };
    Files.readAllLines(folder.resolve("commands")).forEach(loam);
    if (Main.expected().equals("workers")) {
      TemporalTraining.run(loam);
    }
    System.exit(0);
  }
}
