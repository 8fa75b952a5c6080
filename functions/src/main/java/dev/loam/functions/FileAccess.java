package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.values.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * The file system as functions see it. A path is a string value whose marks keep it out of
 * messages.
 */
final class FileAccess {
  /** The size of the largest file that is read into a string. */
  private static final int MAX_BYTES = 256 * 1024 * 1024;

  private final FunctionContext context;

  FileAccess(FunctionContext context) {
    this.context = context;
  }

  /** Does something with a file. */
  interface Action<T> {
    T apply(Path file) throws IOException;
  }

  String absolute(String path) {
    return SlashPaths.clean(
        path.startsWith("/") ? path : context.workingDirectory().toAbsolutePath() + "/" + path);
  }

  String expandHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    if (path.length() > 1 && path.charAt(1) != '/' && path.charAt(1) != '\\') {
      throw refusal(0, "~ must be followed by a slash: another user's home folder cannot be named");
    }
    if (context.homeDirectory() == null) {
      throw refusal(0, "it starts with ~, but the home folder is not known; set HOME");
    }
    return SlashPaths.clean(context.homeDirectory() + "/" + path.substring(1));
  }

  Path resolve(String path) {
    try {
      return context.workingDirectory().resolve(SlashPaths.clean(path));
    } catch (InvalidPathException failure) {
      throw refusal(0, "it has a character that no path can have");
    }
  }

  <T> T with(Value path, Action<T> action) {
    Path file = resolve(expandHome(path.asString()));
    try {
      return action.apply(file);
    } catch (NoSuchFileException failure) {
      throw FunctionException.mindingMarks(
          0,
          "there is no file at "
              + Definitions.shown(path)
              + "; files are read while the configuration is evaluated, so one that a resource"
              + " creates is not there yet");
    } catch (AccessDeniedException failure) {
      throw FunctionException.mindingMarks(
          0, "permission to read " + Definitions.shown(path) + " is denied");
    } catch (IOException failure) {
      throw FunctionException.mindingMarks(
          0,
          Definitions.shown(path)
              + (Files.isDirectory(file)
                  ? " is a folder, not a file"
                  : " cannot be read as a file"));
    }
  }

  boolean exists(Value path) {
    return with(
        path,
        file -> {
          try {
            if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
              throw new IOException("not a regular file");
            }
            return true;
          } catch (NoSuchFileException absent) {
            return false;
          }
        });
  }

  byte[] readBytes(Value path) {
    byte[] bytes =
        with(
            path,
            file -> {
              try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(MAX_BYTES + 1);
              }
            });
    if (bytes.length > MAX_BYTES) {
      throw FunctionException.mindingMarks(
          0, Definitions.shown(path) + " is larger than the limit of 256 MiB");
    }
    return bytes;
  }

  String readText(Value path) {
    return TextBytes.text(
        readBytes(path),
        "the file " + Definitions.shown(path) + " is not UTF-8 text; filebase64 reads any file");
  }
}
