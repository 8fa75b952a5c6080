package dev.loam.cli.context;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.TestFiles;
import dev.loam.config.tree.TestFile;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where a working folder's test files are. */
public final class Tests {
  private Tests() {}

  public static String directory(Arguments arguments) {
    Path directory =
        Path.of(requireNonNullElse(arguments.text(Flags.TEST_DIRECTORY), "tests")).normalize();
    if (directory.isAbsolute() || directory.startsWith("..")) {
      throw new DiagnosticException(
          "Invalid -test-directory",
          "It must be a relative path to a folder inside the working folder.");
    }
    return directory.toString();
  }

  public static List<TestFile> load(Context context, Arguments arguments, Diagnostics diagnostics) {
    return load(context, arguments, ".", diagnostics);
  }

  /** Those of the module in {@code folder}. */
  public static List<TestFile> load(
      Context context, Arguments arguments, String folder, Diagnostics diagnostics) {
    String directory = Path.of(folder).resolve(directory(arguments)).normalize().toString();
    boolean exists = Files.isDirectory(context.resolve(directory));
    if (!exists && !directory(arguments).equals("tests")) {
      diagnostics.warning(
          "No such test directory",
          "-test-directory names \"" + directory + "\", which is not a folder.",
          null);
    }
    return TestFiles.load(
        ConfigFiles.onDisk(context.workingDirectory()),
        exists ? List.of(folder, directory) : List.of(folder),
        diagnostics);
  }
}
