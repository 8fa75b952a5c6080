package dev.loam.functions;

import static dev.loam.functions.Definitions.marksOf;
import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onText;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Parameter;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/** Functions of paths and of the files at them. */
final class FileFunctions {
  private FileFunctions() {}

  static Function create(String name, FileAccess files) {
    return switch (name) {
      case "abspath" ->
          onText(
              "Makes a path absolute, starting from the working folder.", "path", files::absolute);
      case "basename" -> onText("Gives the last part of a path.", "path", SlashPaths::base);
      case "dirname" ->
          onText("Gives a path without its last part.", "path", SlashPaths::directory);
      case "pathexpand" ->
          onText("Replaces a leading ~ by the home folder.", "path", files::expandHome);
      case "file" ->
          onFile(
              "Reads a file of UTF-8 text.", Type.STRING, path -> Value.of(files.readText(path)));
      case "filebase64" ->
          onFile(
              "Reads any file, giving its bytes in Base64.",
              Type.STRING,
              path -> Value.of(TextBytes.base64(files.readBytes(path))));
      case "fileexists" ->
          onFile(
              "Tells whether there is a file at a path.",
              Type.BOOL,
              path -> Value.of(files.exists(path)));
      case "fileset" ->
          neverNull("Gives the names of the files under a folder that match a pattern.")
              .parameter(Parameter.of("path", Type.STRING).orUnknown().orMarked())
              .parameter(Parameter.of("pattern", Type.STRING).orUnknown().orMarked())
              .returns(Type.set(Type.STRING))
              .build((arguments, type) ->
                  (arguments.stream().allMatch(Value::isKnown)
                          ? fileSet(files, arguments)
                          : Value.unknown(type))
                      .withMarks(marksOf(arguments)));
      default -> {
        Digest digest = Digest.named(name.substring("file".length()));
        yield onFile(
            digest.describe("a file"),
            Type.STRING,
            path -> Value.of(files.with(path, digest::ofFile)));
      }
    };
  }

  private static Function onFile(String description, Type result, UnaryOperator<Value> operation) {
    return neverNull(description)
        .parameter(Parameter.of("path", Type.STRING).orUnknown().orMarked())
        .returns(result)
        .build((arguments, _) ->
            (arguments.getFirst().isKnown()
                    ? operation.apply(arguments.getFirst())
                    : Value.unknown(result))
                .withMarks(marksOf(arguments)));
  }

  private static Value fileSet(FileAccess files, List<Value> arguments) {

    return Value.set(
        Type.STRING,
        Glob.findFiles(files, arguments.get(0).asString(), arguments.get(1).asString()).stream()
            .map(Value::of)
            .toList());
  }
}
