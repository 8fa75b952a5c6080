package dev.loam.cli.format;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the files that {@code fmt} covers. */
final class FormatTargets {
  private static final List<String> ENDINGS =
      List.of(
          ".tf", ".tfvars", ".tftest.hcl", ".tfmock.hcl", ".tfquery.hcl", ".tofu", ".tofutest.hcl");

  private FormatTargets() {}

  /** The files' names, relative to the working folder. */
  static List<String> find(
      Path workingDirectory, String target, boolean recursive, Diagnostics diagnostics) {
    Path path = workingDirectory.resolve(target).normalize();
    List<Path> files = new ArrayList<>();
    if (Files.isDirectory(path)) {
      collect(path, recursive, files, diagnostics);
    } else if (isCovered(target) || !Files.exists(path)) {
      files.add(path);
    } else {
      diagnostics.error(
          "Cannot format " + target,
          "Only these files can be formatted: " + String.join(", ", ENDINGS) + ".",
          null);
    }
    return files.stream().map(file -> workingDirectory.relativize(file).toString()).toList();
  }

  private static void collect(
      Path folder, boolean recursive, List<Path> files, Diagnostics diagnostics) {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString();
        if (name.startsWith(".")) {
          continue;
        }
        if (!Files.isDirectory(entry) && isCovered(name)) {
          files.add(entry);
        } else if (recursive && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          collect(entry, true, files, diagnostics);
        }
      }
    } catch (IOException e) {
      diagnostics.error("Cannot read " + folder, FileErrors.reason(e) + ".", null);
    }
  }

  private static boolean isCovered(String name) {
    return ENDINGS.stream().anyMatch(name::endsWith);
  }
}
