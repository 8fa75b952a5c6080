package dev.loam.config.load;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where configuration files come from. Names are relative to the working folder, or absolute. */
public interface ConfigFiles {
  /**
   * The plain names of the files in a folder. Throws a {@link DiagnosticException} if it cannot be
   * read.
   */
  List<String> list(String directory);

  /** Gives null after reporting an error. */
  @Nullable SourceFile read(String name, Diagnostics diagnostics);

  static ConfigFiles onDisk(Path workingDirectory) {
    return new DiskFiles(workingDirectory);
  }

  /** Files that were read earlier, as a saved plan keeps them. */
  static ConfigFiles of(List<SourceFile> files) {
    return new KeptFiles(files);
  }
}
