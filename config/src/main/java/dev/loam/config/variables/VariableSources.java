package dev.loam.config.variables;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.NameMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the values given for root variables. Of two for one name, the later source wins. */
public final class VariableSources {
  private static final String ENVIRONMENT_PREFIX = "TF_VAR_";

  private final Path workingDirectory;
  private final Diagnostics diagnostics;
  private final Map<String, RawVariable> values = new TreeMap<>(NameMap.ORDER);

  private VariableSources(Path workingDirectory, Diagnostics diagnostics) {
    this.workingDirectory = workingDirectory;
    this.diagnostics = diagnostics;
  }

  /**
   * Reads the environment, terraform.tfvars and its JSON form, the auto files by name, then the
   * flags.
   */
  public static Map<String, RawVariable> collect(
      Path workingDirectory,
      Map<String, String> environment,
      List<VariableArgument> arguments,
      Diagnostics diagnostics) {
    VariableSources sources = new VariableSources(workingDirectory, diagnostics);
    environment.forEach((name, text) -> {
      if (name.startsWith(ENVIRONMENT_PREFIX)) {
        sources.values.put(
            name.substring(ENVIRONMENT_PREFIX.length()),
            new RawVariable.Text(text, RawVariable.Source.ENVIRONMENT));
      }
    });
    sources.automaticFiles().forEach(sources::file);
    for (VariableArgument argument : arguments) {
      switch (argument) {
        case VariableArgument.Assignment(String text) -> sources.assignment(text);
        case VariableArgument.File(String path) -> sources.file(path);
        case VariableArgument.Constant(String name, Expression value) ->
            sources.values.put(name, new RawVariable.Written(value));
      }
    }
    return sources.values;
  }

  private List<String> automaticFiles() {
    try (Stream<Path> entries = Files.list(workingDirectory)) {
      List<String> names =
          entries.map(entry -> entry.getFileName().toString()).sorted(NameMap.ORDER).toList();
      return Stream.concat(
              Stream.of("terraform.tfvars", "terraform.tfvars.json").filter(names::contains),
              names.stream()
                  .filter(
                      name -> name.endsWith(".auto.tfvars") || name.endsWith(".auto.tfvars.json")))
          .toList();
    } catch (IOException e) {
      diagnostics.error(
          "Cannot look for variable files",
          "The working folder cannot be listed: " + FileErrors.reason(e) + ".",
          null);
      return List.of();
    }
  }

  private void assignment(String text) {
    int equals = text.indexOf('=');
    String name = equals < 0 ? "" : text.substring(0, equals);
    if (name.isEmpty() || !name.equals(name.strip())) {
      // The text is not repeated: it may be a secret whose name was forgotten.
      diagnostics.error(
          "Invalid -var option",
          "Write -var NAME=VALUE, with no space around the equals sign. For a file, use -var-file.",
          null);
    } else {
      values.put(
          name, new RawVariable.Text(text.substring(equals + 1), RawVariable.Source.ARGUMENT));
    }
  }

  private void file(String name) {
    SourceFile file;
    try {
      file = SourceFile.read(name, workingDirectory.resolve(name), diagnostics);
    } catch (IOException e) {
      diagnostics.error(
          "Cannot read a variable file",
          name + " cannot be read: " + FileErrors.reason(e) + ".",
          null);
      return;
    }
    if (file == null) {
      return;
    }
    Diagnostics syntax = new Diagnostics();
    Hcl.parseFile(file, syntax)
        .attributes(syntax)
        .forEach((variable, argument) ->
            values.put(variable, new RawVariable.Written(argument.expression())));
    if (syntax.hasErrors()
        && !name.endsWith(".json")
        && file.text().stripLeading().startsWith("{")) {

      diagnostics.error(
          "Variable file is JSON, but not named so",
          name
              + " starts with \"{\", and a file is read as JSON only if its name ends in .json, in"
              + " lower case. Rename it.",
          Redaction.firstCharacter(file));
    } else if (syntax.hasErrors()) {
      SourceFile quotable = Redaction.hideStrings(file);
      syntax.list().forEach(error -> diagnostics.add(Redaction.move(error, quotable)));
    }
  }
}
