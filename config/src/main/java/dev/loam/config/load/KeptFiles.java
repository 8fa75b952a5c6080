package dev.loam.config.load;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Configuration files in memory. A folder with none of them counts as empty. */
final class KeptFiles implements ConfigFiles {
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Map<Path, List<String>> folders = new HashMap<>();

  KeptFiles(List<SourceFile> kept) {
    for (SourceFile file : kept) {
      Path path = Path.of(file.name()).normalize();
      if (files.put(path, file) == null) {
        folders
            .computeIfAbsent(path.resolveSibling(""), _ -> new ArrayList<>())
            .add(path.getFileName().toString());
      }
    }
  }

  @Override
  public List<String> list(String directory) {
    return List.copyOf(folders.getOrDefault(Path.of(directory).normalize(), List.of()));
  }

  @Override
  public @Nullable SourceFile read(String name, Diagnostics diagnostics) {
    SourceFile file = files.get(Path.of(name).normalize());
    if (file == null) {
      diagnostics.error(
          "Cannot read a configuration file",
          name + " is not among the files that were kept.",
          null);
    }
    return file;
  }
}
