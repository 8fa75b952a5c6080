package dev.loam.plugins.provision;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.process.Child;
import dev.loam.model.process.LineSplitter;
import dev.loam.model.process.Program;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Quoting;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** {@code local-exec}: runs a command on this machine. */
public record LocalExec(Path workingDirectory, Map<String, String> environment)
    implements Provisioner {
  /** How long loam may take to notice a signal that the command has already died of. */
  private static final Duration SIGNAL_DELAY = Duration.ofMillis(500);

  private static final ObjectSchema SCHEMA =
      ObjectSchema.of(
          Map.of(
              "command", AttributeSchema.required(Type.STRING),
              "interpreter", AttributeSchema.optional(Type.list(Type.STRING)),
              "working_dir", AttributeSchema.optional(Type.STRING),
              "environment", AttributeSchema.optional(Type.map(Type.STRING)),
              "quiet", AttributeSchema.optional(Type.BOOL)));

  @Override
  public ObjectSchema schema() {
    return SCHEMA;
  }

  @Override
  public List<Diagnostic> validate(Value config) {
    return List.of();
  }

  @Override
  public void run(
      Value config, Value connection, Consumer<String> output, Cancellation cancellation) {
    ProvisionerArguments arguments = new ProvisionerArguments(config);
    if (arguments.text("command").isEmpty()) {
      throw new DiagnosticException(
          ProvisionerArguments.invalid(
              "command", "The command of local-exec must not be empty or null."));
    }
    List<String> command =
        new ArrayList<>(
            arguments.texts("interpreter").isEmpty()
                ? List.of("/bin/sh", "-c")
                : arguments.texts("interpreter"));
    command.add(arguments.text("command"));
    output.accept(
        arguments.flag("quiet", false)
            ? "local-exec: Executing: Suppressed by quiet=true"
            : command.stream()
                .map(Quoting.DISPLAY::quote)
                .collect(Collectors.joining(" ", "Executing: [", "]")));
    if (cancellation.isRequested()) {
      throw interrupted();
    }

    Child child = start(command, arguments);
    OutputTail tail = new OutputTail(output);
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    Thread.ofPlatform()
        .daemon()
        .name("pipe")
        .start(() -> {
          try {
            LineSplitter.drain(child.output(), tail);
            child.process().waitFor();
            if (child.sharedASignal()) {
              // It must count as interrupted, not as a failure that on_failure could pass over.
              Thread.sleep(SIGNAL_DELAY);
            }
            finished.complete(true);
          } catch (InterruptedException e) {
            // Nothing interrupts this thread, and the command would count as stopped.
          } finally {
            finished.complete(false);
          }
        });
    try (var _ = cancellation.onRequest(() -> finished.complete(false))) {
      if (!finished.join()) {
        child.kill();
        throw interrupted();
      }
    }
    child.release();
    if (child.process().exitValue() != 0) {
      throw new DiagnosticException(
          "The local-exec command failed",
          "It ended with exit status " + child.process().exitValue() + "." + tail.describe());
    }
  }

  private Child start(List<String> command, ProvisionerArguments arguments) {
    try {
      Path directory = workingDirectory.resolve(arguments.text("working_dir")).toAbsolutePath();
      if (!Files.isDirectory(directory)) {
        throw new DiagnosticException(
            ProvisionerArguments.invalid(
                "working_dir", "There is no folder " + directory + " to run the command in."));
      }
      Map<String, String> variables = new HashMap<>(environment);
      if (arguments.has("environment")) {
        arguments
            .object()
            .attribute("environment")
            .entries()
            .forEach((name, value) -> {
              if (!value.isNull()) {
                variables.put(name, value.asString());
              }
            });
      }
      // The interpreter is looked up on loam's own PATH, whatever the command's environment says.
      List<String> located = Program.of(command, directory, environment).located();
      return Program.of(located, directory, variables).onTerminal().startMerged();
    } catch (Program.NotFoundException e) {
      throw new DiagnosticException(
          ProvisionerArguments.invalid("interpreter", "It cannot be run: " + e.getMessage() + "."));
    } catch (InvalidPathException e) {
      throw new DiagnosticException(
          "Cannot run the local-exec command", "A path holds a NUL character.");
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot run the local-exec command",
          "It could not be started: " + requireNonNullElse(e.getCause(), e).getMessage() + ".");
    }
  }

  private static DiagnosticException interrupted() {
    return new DiagnosticException(
        "The local-exec command was interrupted",
        "loam was asked to stop before the command had finished.");
  }
}
