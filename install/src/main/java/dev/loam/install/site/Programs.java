package dev.loam.install.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.run.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs another program, without a shell. */
public final class Programs {
  private Programs() {}

  /** Gives what it printed. {@code changes} alter the environment; an empty value unsets. */
  public static byte[] run(
      Site site, Path directory, Map<String, String> changes, List<String> command, byte[] input)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(site.environment());
    changes.forEach((name, value) ->
        builder.environment().compute(name, (_, _) -> value.isEmpty() ? null : value));
    Process process = builder.start();
    FutureTask<byte[]> errors = new FutureTask<>(process.getErrorStream()::readAllBytes);
    Thread.ofPlatform().daemon().start(errors);
    try (Cancellation.Subscription _ = site.cancellation().onRequest(process::destroy)) {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input);
      }
      byte[] output = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw new IOException(
            command.getFirst()
                + " failed with status "
                + process.exitValue()
                + ":\n"
                + Failures.withoutPasswords(new String(errors.get(), UTF_8))
                    .strip()
                    .indent(2)
                    .stripTrailing());
      }
      return output;
    } catch (InterruptedException | ExecutionException e) {
      process.destroy();
      throw new IOException(command.getFirst() + " was interrupted", e);
    }
  }
}
