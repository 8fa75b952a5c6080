package dev.loam.storage.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.remote.Settings;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program of the user's. It writes a header line, reads one request, and writes one answer. */
final class Program {
  private static final int PATIENCE_MINUTES = 2;

  private final Settings settings;
  private final List<String> command;
  private final String magic;

  Program(Settings settings, String name, String magic) {
    this.settings = settings;
    this.magic = magic;
    command = settings.texts(name);
    if (command.isEmpty()) {
      throw settings.invalid("\"" + name + "\" must list a program, and then its arguments.");
    }
  }

  /** Its output may hold a key or a state, so no error quotes it. */
  <T> T run(byte[] request, java.util.function.Function<byte[], T> reader) {
    Process process = start();
    CompletableFuture<byte[]> complaints = new CompletableFuture<>();
    Thread.startVirtualThread(() -> complaints.complete(drain(process.getErrorStream())));
    CompletableFuture<Process> ended =
        process.onExit().orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES);
    var _ = ended.exceptionally(_ -> stop(process));
    try (InputStream output = new BufferedInputStream(process.getInputStream())) {
      byte[] header = firstLine(output);
      if (header.length > 0) {
        checkHeader(header);
        Thread.startVirtualThread(() -> send(process, request));
      } else {
        send(process, new byte[0]);
      }
      byte[] answer = output.readAllBytes();
      int status = process.waitFor();
      if (status != 0) {
        String said =
            new String(complaints.completeOnTimeout(new byte[0], 1, TimeUnit.SECONDS).join(), UTF_8)
                .strip();
        throw failure(
            ended.isCompletedExceptionally()
                ? "gave no answer in " + PATIENCE_MINUTES + " minutes."
                : "ended with status "
                    + status
                    + (said.isEmpty()
                        ? "."
                        : ": " + said.substring(0, Math.min(said.length(), 2000))));
      }
      checkHeader(header);
      return reader.apply(answer);
    } catch (FormatException e) {
      throw failure("gave an answer that cannot be used because " + e.getMessage() + ".");
    } catch (IOException e) {
      throw failure("cannot be read from: " + e.getMessage() + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted.");
    } finally {
      stop(process);
    }
  }

  private Process start() {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(settings.context().workingDirectory().toFile());
    builder.environment().clear();
    builder.environment().putAll(settings.context().environment());
    try {
      return builder.start();
    } catch (IOException e) {
      throw failure("cannot be started. Check that it exists, and may be run.");
    }
  }

  private static Process stop(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return process;
  }

  private static byte[] firstLine(InputStream output) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = output.read();
        next >= 0 && next != '\n' && line.size() < 4096;
        next = output.read()) {
      line.write(next);
    }
    return line.toByteArray();
  }

  private void checkHeader(byte[] line) {
    try {
      Members header = Members.of(line);
      if (header.text("magic").equals(magic) && header.count("version") == 1) {
        return;
      }
    } catch (FormatException e) {
      // As below.
    }
    throw failure("must first write the line {\"magic\":\"" + magic + "\",\"version\":1}.");
  }

  private static void send(Process process, byte[] request) {
    try (OutputStream input = process.getOutputStream()) {
      input.write(request);
    } catch (IOException e) {
      // A program with one fixed key need not read its request.
    }
  }

  private static byte[] drain(InputStream errors) {
    try (errors) {
      return errors.readAllBytes();
    } catch (IOException e) {
      return new byte[0];
    }
  }

  private DiagnosticException failure(String predicate) {
    return new DiagnosticException(
        "The program of " + settings.subject() + " failed",
        Literals.quote(command.getFirst()) + " " + predicate);
  }
}
