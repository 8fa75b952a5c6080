package dev.loam.plugins.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.plugins.ssh.Scp;
import dev.loam.plugins.ssh.SshTarget;
import dev.loam.plugins.ssh.Visit;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code file}: copies text, a file or a folder to a machine. */
public record FileUpload(Path workingDirectory, Map<String, String> environment)
    implements Provisioner {
  private static final ObjectSchema SCHEMA =
      ObjectSchema.of(
          Map.of(
              "source", AttributeSchema.optional(Type.STRING),
              "content", AttributeSchema.optional(Type.STRING),
              "destination", AttributeSchema.required(Type.STRING)));

  @Override
  public ObjectSchema schema() {
    return SCHEMA;
  }

  @Override
  public List<Diagnostic> validate(Value config) {
    return new ProvisionerArguments(config).exactlyOneOf("source", "content");
  }

  @Override
  public void run(
      Value config, Value connection, Consumer<String> output, Cancellation cancellation) {
    List<Diagnostic> problems = validate(config);
    if (!problems.isEmpty()) {
      throw new DiagnosticException(problems);
    }
    ProvisionerArguments arguments = new ProvisionerArguments(config);
    SshTarget target = ConnectionBlock.target(connection, environment);
    String destination = arguments.text("destination");
    if (destination.isEmpty()) {
      throw new DiagnosticException(
          ProvisionerArguments.invalid(
              "destination", "The destination must not be empty or null."));
    }
    Visit.make(
        target,
        output,
        cancellation,
        arguments.has("content")
            ? text(arguments.text("content"), destination)
            : copy(arguments.text("source"), destination));
  }

  private static Visit.Work text(String content, String destination) {
    byte[] bytes = content.getBytes(UTF_8);
    return machine ->
        machine.write(
            filePath(destination), Scp.FILE_MODE, bytes.length, new ByteArrayInputStream(bytes));
  }

  private Visit.Work copy(String source, String destination) {
    String home = environment.get("HOME");
    Path path =
        ProvisionerArguments.file(
            workingDirectory,
            "source",
            home != null && (source.equals("~") || source.startsWith("~/"))
                ? home + source.substring(1)
                : source);
    if (source.isEmpty() || !Files.isReadable(path)) {
      throw new DiagnosticException(
          ProvisionerArguments.invalid(
              "source",
              "There is no file or folder " + Literals.quote(source) + " that loam may read."));
    }
    if (Files.isDirectory(path)) {
      // A slash at the end means what is in the folder, without the folder itself.
      return machine ->
          machine.upload(
              destination,
              source.endsWith("/") || path.endsWith(".")
                  ? scp -> scp.sendContents(path)
                  : scp -> scp.send(path));
    }
    return machine -> {
      try (InputStream content = Files.newInputStream(path)) {
        machine.write(filePath(destination), Scp.FILE_MODE, Files.size(path), content);
      }
    };
  }

  /** As in other engines, a single file sent to "/a/b/" becomes "/a/b/b". */
  private static String filePath(String destination) {
    String[] parts = destination.split("/");
    return destination.endsWith("/") && parts.length > 0
        ? destination + parts[parts.length - 1]
        : destination;
  }
}
