package dev.loam.run.manifest;

import dev.loam.config.load.ConfigLoader;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.install.lock.LockFile;
import dev.loam.values.NameMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the folders that may be roots, where there is no manifest. */
public final class RootFolders {
  private static final Pattern BACKEND =
      Pattern.compile("(?m)(^|\\{)\\s*(backend\\s+\"|cloud\\s*\\{)");

  private RootFolders() {}

  /**
   * Every folder with a configuration file. Hidden folders and links to folders are passed over.
   */
  public static List<String> withConfiguration(Path directory) {
    List<String> found = new ArrayList<>();
    Deque<Path> open = new ArrayDeque<>(List.of(directory));
    while (!open.isEmpty()) {
      Path folder = open.remove();
      boolean configured = false;
      try (Stream<Path> entries = Files.list(folder)) {
        for (Path entry : entries.toList()) {
          String name = entry.getFileName().toString();
          if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            configured |= ConfigLoader.isConfigurationFile(name);
          } else if (!name.startsWith(".") && !name.equals("node_modules")) {
            open.add(entry);
          }
        }
      } catch (IOException e) {
        throw new DiagnosticException(
            "Cannot look for roots",
            folder
                + ": "
                + FileErrors.reason(e)
                + ". List the roots in "
                + EstateManifest.NAME
                + " instead.");
      }
      if (configured) {
        found.add(folder.equals(directory) ? "." : directory.relativize(folder).toString());
      }
    }
    found.sort(NameMap.ORDER);
    return found;
  }

  /** Whether a tool has been run in it. */
  public static boolean hasTraces(Path folder) {
    return Stream.of(LockFile.NAME, "terraform.tfstate", "terraform.tfstate.d")
        .anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  /** In a file that is {@code broken}, a backend block may not have been read. */
  public static boolean mayHaveBackend(@Nullable Configuration configuration, boolean broken) {
    return configuration == null
        || configuration.root().backend() != null
        || (broken
            && configuration.files().stream()
                .anyMatch(
                    file -> !file.name().contains("/") && BACKEND.matcher(file.text()).find()));
  }
}
