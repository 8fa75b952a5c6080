package dev.loam.storage.encryption;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.process.Program;
import dev.loam.model.process.ProgramOutcome;
import dev.loam.model.run.Cancellation;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.format.FormatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A program of the user's writes a header line, reads one request, and writes one answer. */
final class ExternalProtocol {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final ServiceSettings settings;
  private final Program program;
  private final String magic;

  ExternalProtocol(ServiceSettings settings, String name, String magic) {
    this.settings = settings;
    this.magic = magic;
    List<String> command = settings.texts(name);
    if (command.isEmpty()) {
      throw settings.invalid("\"" + name + "\" must list a program, and then its arguments.");
    }
    program =
        Program.of(
                command,
                settings.surroundings().workingDirectory(),
                settings.surroundings().environment())
            .onTerminal()
            .within(PATIENCE);
  }

  /** Its output may hold a key or a state, so no error quotes it. */
  <T> T run(byte[] request, Function<byte[], T> reader) {
    AtomicBoolean greeted = new AtomicBoolean();
    try {
      // A run that is stopping still needs this, to save its state.
      ProgramOutcome outcome =
          program.run(
              new Cancellation(),
              output -> {
                byte[] header = firstLine(output);
                greeted.set(header.length > 0);
                if (greeted.get() && !isHeader(header)) {
                  throw noHeader();
                }
                return greeted.get() ? request : new byte[0];
              });
      if (outcome.failure() instanceof String how) {
        throw failure(how + (outcome.errors().isEmpty() ? "." : ": " + outcome.errors()));
      }
      if (!greeted.get()) {
        throw noHeader();
      }
      return reader.apply(outcome.orThrow());
    } catch (FormatException e) {
      throw failure("gave an answer that cannot be used because " + e.getMessage() + ".");
    } catch (Program.NotFoundException e) {
      throw failure("cannot be started. Check that it exists, and may be run.");
    } catch (IOException e) {
      throw failure("cannot be run: " + e.getMessage() + ".");
    }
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

  private boolean isHeader(byte[] line) {
    try {
      Members header = Members.of(line);
      return header.text("magic").equals(magic) && header.count("version") == 1;
    } catch (FormatException e) {
      return false;
    }
  }

  private DiagnosticException noHeader() {
    return failure("must first write the line {\"magic\":\"" + magic + "\",\"version\":1}.");
  }

  private DiagnosticException failure(String predicate) {
    return new DiagnosticException(
        "The program of " + settings.subject() + " failed",
        Literals.quote(program.toString()) + " " + predicate);
  }
}
