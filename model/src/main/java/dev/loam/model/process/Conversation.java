package dev.loam.model.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.Bytes;
import dev.loam.model.run.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Runs a program to its end: one request in, one answer out. */
final class Conversation {
  private static final String INTERRUPTED = "was interrupted";
  private static final int LONGEST_ERRORS = 4000;

  /** A daemon that it started, such as ssh's control master, may keep its standard error open. */
  private static final int LAST_WORDS_SECONDS = 2;

  /** There is one terminal, however many runs the process holds. */
  private static final Lock TERMINAL = new ReentrantLock(true);

  private Conversation() {}

  static ProgramOutcome hold(Program program, Program.Request request, Cancellation cancellation)
      throws IOException {
    boolean takesTurn =
        program.user() instanceof UserStreams.Inherited || Child.sharesTerminal(program);
    if (!takesTurn) {
      return converse(program, request, cancellation);
    }
    TERMINAL.lock();
    try {
      return converse(program, request, cancellation);
    } finally {
      TERMINAL.unlock();
    }
  }

  private static ProgramOutcome converse(
      Program program, Program.Request request, Cancellation cancellation) throws IOException {
    if (cancellation.isRequested()) {
      return failed(program, INTERRUPTED, "");
    }
    Child child = Child.start(program, Child.Pipes.ALL);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    OutputStream messages =
        program.user() instanceof UserStreams.Relayed(OutputStream user) ? user : errors;
    CompletableFuture<Long> said =
        inBackground(() -> child.process().getErrorStream().transferTo(messages));
    CompletableFuture<byte[]> answer = inBackground(() -> exchange(child, request));
    long patience = program.limit() instanceof Duration limit ? limit.toSeconds() : Long.MAX_VALUE;
    try (var _ =
        cancellation.onRequest(() -> answer.completeExceptionally(new InterruptedException()))) {
      byte[] output = answer.get(patience, TimeUnit.SECONDS);
      child.release();
      int status = child.process().exitValue();
      if (status != 0 || program.user() instanceof UserStreams.Relayed) {
        said.exceptionally(_ -> 0L)
            .completeOnTimeout(0L, LAST_WORDS_SECONDS, TimeUnit.SECONDS)
            .join();
      }
      return new ProgramOutcome(
          program.toString(),
          status == 0 ? null : "ended with status " + status,
          Bytes.wrap(output),
          status == 0 ? "" : tail(errors));
    } catch (TimeoutException e) {
      return failed(program, "gave no answer in " + patience + " seconds", tail(errors));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed(program, INTERRUPTED, "");
    } catch (ExecutionException e) {
      return switch (e.getCause()) {
        case InterruptedException _ -> failed(program, INTERRUPTED, "");
        case IOException failure -> throw failure;
        case RuntimeException failure -> throw failure;
        case Error failure -> throw failure;
        case null, default -> throw new IllegalStateException(e);
      };
    } finally {
      child.kill();
    }
  }

  private static byte[] exchange(Child child, Program.Request request)
      throws IOException, InterruptedException {
    try (InputStream output = child.output()) {
      byte[] input = request.after(output);
      // A program need not read its request, so a failure to send it counts for nothing.
      var _ =
          inBackground(() -> {
            try (OutputStream pipe = child.process().getOutputStream()) {
              pipe.write(input);
            }
            return input.length;
          });
      byte[] answer = output.readAllBytes();
      child.process().waitFor();
      return answer;
    }
  }

  /** On a platform thread, since a pipe would hold up virtual ones. */
  private static <T> CompletableFuture<T> inBackground(Callable<T> job) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Thread.ofPlatform()
        .daemon()
        .name("pipe")
        .start(() -> {
          try {
            result.complete(job.call());
          } catch (Exception | OutOfMemoryError e) {
            result.completeExceptionally(e);
          }
        });
    return result;
  }

  private static ProgramOutcome failed(Program program, String failure, String errors) {
    return new ProgramOutcome(program.toString(), failure, Bytes.EMPTY, errors);
  }

  /** Only whole lines are dropped: part of a secret would not be recognised and hidden. */
  private static String tail(ByteArrayOutputStream errors) {
    String text = errors.toString(UTF_8);
    return text.substring(text.lastIndexOf('\n', text.length() - LONGEST_ERRORS) + 1).strip();
  }
}
