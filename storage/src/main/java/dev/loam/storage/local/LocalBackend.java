package dev.loam.storage.local;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.disk.RealDisk;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.BackendType;
import dev.loam.storage.store.Protection;
import dev.loam.storage.store.StateStore;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The default backend: a file for each workspace.
 *
 * @param overrides what the {@code -state}, {@code -state-out} and {@code -backup} flags say
 */
public record LocalBackend(
    Path workingDirectory,
    String defaultPath,
    String workspaceDirectory,
    Overrides overrides,
    Protection protection)
    implements Backend {
  private static final String FILE_NAME = "terraform.tfstate";

  /** A backup of "-" means none. */
  public record Overrides(
      @Nullable String state, @Nullable String stateOut, @Nullable String backup) {
    public static final Overrides NONE = new Overrides(null, null, null);
  }

  /** The {@code local} backend block. */
  public static final class Kind implements BackendType {
    @Override
    public ObjectSchema schema() {
      return ObjectSchema.of(
          Map.of(
              "path",
              AttributeSchema.optional(Type.STRING),
              "workspace_dir",
              AttributeSchema.optional(Type.STRING)));
    }

    @Override
    public Backend configure(Value settings, Context context) {
      return new LocalBackend(
          context.workingDirectory(),
          setting(settings, "path", FILE_NAME),
          setting(settings, "workspace_dir", FILE_NAME + ".d"),
          Overrides.NONE,
          context.protection());
    }

    private static String setting(Value settings, String name, String fallback) {
      if (settings.isNull() || settings.attribute(name).isNull()) {
        return fallback;
      }
      String path = settings.attribute(name).asString();
      if (path.isEmpty() || path.indexOf('\0') >= 0) {
        throw new DiagnosticException(
            "Invalid local backend",
            "\""
                + name
                + (path.isEmpty()
                    ? "\" is empty. Leave it out for the default."
                    : "\" holds a NUL character."));
      }
      return path;
    }
  }

  public LocalBackend with(Overrides flags) {
    return new LocalBackend(workingDirectory, defaultPath, workspaceDirectory, flags, protection);
  }

  @Override
  public List<String> workspaces() {
    Path folder = workingDirectory.resolve(workspaceDirectory);
    try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return Stream.concat(
              Stream.of(DEFAULT_WORKSPACE),
              entries
                  .filter(Files::isDirectory)
                  .map(entry -> entry.getFileName().toString())
                  .sorted(NameMap.ORDER))
          .distinct()
          .toList();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot list workspaces", workspaceDirectory + ": " + FileErrors.reason(e) + ".");
    }
  }

  @Override
  public void createWorkspace(String name) {
    try {
      Files.createDirectories(workingDirectory.resolve(workspaceDirectory).resolve(name));
    } catch (IOException e) {
      throw new DiagnosticException("Cannot create workspace " + name, FileErrors.reason(e) + ".");
    }
  }

  @Override
  public void deleteWorkspace(String name) {
    try (Stream<Path> entries =
        Files.walk(workingDirectory.resolve(workspaceDirectory).resolve(name))) {
      for (Path entry : entries.toList().reversed()) {
        Files.delete(entry);
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot delete workspace " + name, FileErrors.reason(e) + ".");
    }
  }

  /** The file that a workspace's state is read from, as the user would name it. */
  public String path(String workspace) {
    return requireNonNullElse(
        overrides.state(),
        workspace.equals(DEFAULT_WORKSPACE)
            ? defaultPath
            : Path.of(workspaceDirectory, workspace, FILE_NAME).toString());
  }

  @Override
  public StateStore open(String workspace) {
    String output = requireNonNullElse(overrides.stateOut(), path(workspace));
    String backup = requireNonNullElse(overrides.backup(), output + ".backup");
    return new LocalStore(
        new RealDisk(),
        output,
        workingDirectory.resolve(path(workspace)).normalize(),
        workingDirectory.resolve(output).normalize(),
        backup.equals("-") || backup.equals("/dev/null") ? null : workingDirectory.resolve(backup),
        protection);
  }
}
