package dev.loam.plugins.launch;

import dev.loam.model.process.Child;
import dev.loam.model.process.LineSplitter;
import dev.loam.model.run.Secrets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A provider's process, with its output being read. */
final class RunningProvider {
  private static final Duration LAST_WORDS_PATIENCE = Duration.ofSeconds(2);

  private final Child child;
  private final Transcript transcript;
  private final Secrets secrets;
  private final CompletableFuture<String> firstLine = new CompletableFuture<>();
  private final Thread errors;
  private @Nullable String obituary;

  RunningProvider(Child child, Transcript transcript, Secrets secrets) {
    this.child = child;
    this.transcript = transcript;
    this.secrets = secrets;
    errors = LineSplitter.follow(child.process().getErrorStream(), transcript::add);
    Thread.ofPlatform()
        .daemon()
        .name("pipe")
        .start(() -> {
          LineSplitter.drain(
              child.process().getInputStream(),
              line -> {
                if (!firstLine.complete(line)) {
                  transcript.add(line);
                }
              });
          firstLine.complete("");
        });
  }

  /** The first line of standard output, which is empty if none came in time. */
  String firstLine(Duration patience) {
    try {
      return firstLine.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      return "";
    }
  }

  /** Whether it still runs, and has yet to print a line. */
  boolean isSilent() {
    return !firstLine.isDone();
  }

  Transcript transcript() {
    return transcript;
  }

  /**
   * For a provider that has failed: ends it, and returns sentences on how it ended and what it
   * printed.
   */
  synchronized String obituary() {
    if (obituary == null) {
      String ending = "";
      if (child.awaitExit(LAST_WORDS_PATIENCE)) {
        int status = child.process().exitValue();
        ending =
            status == 128 + 9
                ? " It was killed (signal 9), which often means that memory ran out."
                : status > 128
                    ? " It was ended by signal " + (status - 128) + "."
                    : " It exited with status " + status + ".";
      }
      child.kill();
      try {
        errors.join(LAST_WORDS_PATIENCE);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      String evidence = transcript.evidence(secrets);
      obituary = ending + (evidence.isEmpty() ? "" : "\n\nIt printed:\n" + evidence);
    }
    return obituary;
  }

  synchronized boolean diedUnnoticed() {
    return obituary == null && !child.process().isAlive();
  }

  void end(Duration patience) {
    child.end(patience);
  }
}
