package dev.loam.config.load;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Configuration files in the file system. */
record DiskFiles(Path workingDirectory) implements ConfigFiles {
  @Override
  public List<String> list(String directory) {
    try (Stream<Path> entries = Files.list(workingDirectory.resolve(directory))) {
      return entries
          .filter(entry -> !Files.isDirectory(entry))
          .map(entry -> entry.getFileName().toString())
          .toList();
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot read a module's folder",
          directory + " cannot be read: " + FileErrors.reason(e) + ".");
    }
  }

  @Override
  public @Nullable SourceFile read(String name, Diagnostics diagnostics) {
    try {
      return SourceFile.read(name, workingDirectory.resolve(name), diagnostics);
    } catch (IOException e) {
      diagnostics.error(
          "Cannot read a configuration file",
          name + " cannot be read: " + FileErrors.reason(e) + ".",
          null);
      return null;
    }
  }
}
