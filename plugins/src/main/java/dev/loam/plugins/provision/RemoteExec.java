package dev.loam.plugins.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.ssh.RemoteMachine;
import dev.loam.plugins.ssh.SshTarget;
import dev.loam.plugins.ssh.Visit;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** {@code remote-exec}: uploads scripts to a machine and runs them there. */
public record RemoteExec(Path workingDirectory, Map<String, String> environment)
    implements Provisioner {
  private static final ObjectSchema SCHEMA =
      ObjectSchema.of(
          Map.of(
              "inline", AttributeSchema.optional(Type.list(Type.STRING)),
              "script", AttributeSchema.optional(Type.STRING),
              "scripts", AttributeSchema.optional(Type.list(Type.STRING))));

  @Override
  public ObjectSchema schema() {
    return SCHEMA;
  }

  @Override
  public List<Diagnostic> validate(Value config) {
    return new ProvisionerArguments(config).exactlyOneOf("inline", "script", "scripts");
  }

  @Override
  public void run(
      Value config, Value connection, Consumer<String> output, Cancellation cancellation) {
    List<Diagnostic> problems = validate(config);
    if (!problems.isEmpty()) {
      throw new DiagnosticException(problems);
    }
    SshTarget target = ConnectionBlock.target(connection, environment);
    String pattern =
        new ProvisionerArguments(connection)
            .text(
                "script_path",
                target.windows()
                    ? "C:/windows/temp/terraform_%RAND%.cmd"
                    : "/tmp/terraform_%RAND%.sh");
    List<byte[]> scripts = scripts(new ProvisionerArguments(config));
    Visit.make(
        target,
        output,
        cancellation,
        machine -> {
          for (byte[] script : scripts) {
            run(
                machine,
                script,
                pattern.replace(
                    "%RAND%",
                    Integer.toString(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE))),
                output);
          }
        });
  }

  private static void run(
      RemoteMachine machine, byte[] script, String path, Consumer<String> output)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    if (!machine.isWindows() && !(script.length > 1 && script[0] == '#' && script[1] == '!')) {
      text.writeBytes("#!/bin/sh\n".getBytes(UTF_8));
    }
    text.writeBytes(script);
    machine.write(path, "0700", text.size(), new ByteArrayInputStream(text.toByteArray()));
    String word = machine.quote(path.contains("/") || machine.isWindows() ? path : "./" + path);
    OutputTail tail = new OutputTail(output);
    // A file that was there before has kept its mode.
    int status =
        machine.run(machine.isWindows() ? word : "chmod 0700 " + word + " && " + word, tail);
    if (status != 0) {
      throw new DiagnosticException(
          "The remote-exec script failed",
          (status == RemoteMachine.NO_STATUS
                  ? path + " gave no exit status: it was killed, or the connection was lost."
                  : path + " ended with exit status " + status + ".")
              + tail.describe());
    }
    try {
      // Scripts often hold secrets.
      machine.write(path, "0700", 0, InputStream.nullInputStream());
    } catch (IOException e) {
      output.accept("Could not empty " + path + " afterwards: " + e.getMessage());
    }
  }

  private List<byte[]> scripts(ProvisionerArguments arguments) {
    if (arguments.has("inline")) {
      return List.of((String.join("\n", arguments.texts("inline")) + "\n").getBytes(UTF_8));
    }
    String argument = arguments.has("script") ? "script" : "scripts";
    List<byte[]> scripts = new ArrayList<>();
    for (String name :
        arguments.has("script") ? List.of(arguments.text("script")) : arguments.texts("scripts")) {
      try {
        scripts.add(
            Files.readAllBytes(ProvisionerArguments.file(workingDirectory, argument, name)));
      } catch (IOException e) {
        throw new DiagnosticException(
            ProvisionerArguments.invalid(
                argument,
                "Cannot read the script "
                    + Literals.quote(name)
                    + ": "
                    + FileErrors.reason(e)
                    + "."));
      }
    }
    return scripts;
  }
}
