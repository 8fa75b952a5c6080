package dev.loam.plugins.provision;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.process.Child;
import dev.loam.plugins.process.Lines;
import dev.loam.values.Quoting;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    Arguments arguments = new Arguments(config);
    if (arguments.text("command").isEmpty()) {
      throw new DiagnosticException(
          Arguments.invalid("command", "The command of local-exec must not be empty or null."));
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
            Lines.drain(child.output(), tail);
            child.process().waitFor();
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

  private Child start(List<String> command, Arguments arguments) {
    try {
      Path directory = workingDirectory.resolve(arguments.text("working_dir")).toAbsolutePath();
      if (!Files.isDirectory(directory)) {
        throw new DiagnosticException(
            Arguments.invalid(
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
      command.set(0, find(command.getFirst(), directory));
      return Child.start(command, directory, variables, true, null);
    } catch (IllegalArgumentException e) {
      throw new DiagnosticException(
          "Cannot run the local-exec command",
          "A path or a variable holds a NUL character, or a variable's name holds \"=\".");
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot run the local-exec command",
          requireNonNullElse(e.getCause(), e).getMessage() + ".");
    }
  }

  /** Looks a program up on loam's own PATH, whatever the command's environment says. */
  private String find(String program, Path directory) {
    boolean isPath = program.contains("/");
    for (String folder :
        isPath ? new String[] {""} : environment.getOrDefault("PATH", "").split(":")) {
      Path candidate = directory.resolve(folder).resolve(program);
      if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
        return candidate.toString();
      }
    }
    throw new DiagnosticException(
        Arguments.invalid(
            "interpreter",
            "There is no executable "
                + Literals.quote(program)
                + (isPath ? "." : " on the PATH.")));
  }

  private static DiagnosticException interrupted() {
    return new DiagnosticException(
        "The local-exec command was interrupted",
        "loam was asked to stop before the command had finished.");
  }
}
