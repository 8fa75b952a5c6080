package dev.loam.run.terragrunt;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.install.site.FailureWords;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.Document;
import dev.loam.storage.Backends;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a unit keeps its state.
 *
 * @param folder where the root's configuration is
 */
record TerragruntBackend(Path unit, Path folder, List<String> losses) {
  /** Whether a generated file holds a backend block and nothing else. */
  static boolean isAllOf(String contents) {
    return generatedIn(contents) instanceof BackendBlock block
        && (contents.substring(0, block.range().start())
                + contents.substring(block.body().range().end()))
            .replaceAll("(#|//).*", "")
            .matches("\\s*terraform\\s*\\{[\\s}]*");
  }

  private static @Nullable BackendBlock generatedIn(String contents) {
    return ConfigLoader.loadRoot(
            LoadOptions.of(
                ConfigFiles.of(List.of(new SourceFile("generated.tf", contents))), Map.of()),
            new Diagnostics())
        .backend();
  }

  /** Adds {@code backend} and {@code backend_config} to the arguments, where they are needed. */
  void read(Document rendered, ModuleConfig module, Map<String, String> arguments) {
    String type = rendered.get("remote_state").text("backend");
    Map<String, Value> settings = rendered.get("remote_state").get("config").values();
    if (!rendered.get("remote_state").get("encryption").fields().isEmpty()) {
      losses.add("the state's encryption. Put an encryption block into the configuration");
    }
    BackendBlock written =
        rendered.get("generate").fields().values().stream()
            .filter(block -> !block.isTrue("disable"))
            .flatMap(block -> Stream.ofNullable(generatedIn(block.text("contents"))))
            .findFirst()
            .orElse(module.backend());
    if (type.isEmpty()
        && written != null
        && !written.type().equals("local")
        && written.equals(module.backend())) {
      return;
    }
    if (type.isEmpty()) {
      type = written == null ? "local" : written.type();
      if (written != null) {
        Diagnostics ignored = new Diagnostics();
        written
            .body()
            .attributes(ignored)
            .forEach((name, argument) ->
                settings.put(
                    name, Evaluator.evaluate(argument.expression(), Scope.CONSTANT, ignored)));
      }
    }
    if (type.equals("local")) {
      settings.put(
          "path",
          Value.of(
              TerragruntUnit.from(
                  folder,
                  localFile(
                      settings.get("path") instanceof StringValue(String path)
                          ? path
                          : "terraform.tfstate"))));
    }
    ObjectSchema schema = Backends.named(type).schema();
    List<String> lines = new ArrayList<>();
    settings.values().removeIf(Value::isNull);
    settings.forEach((name, value) -> {
      if (!(schema.attributes().get(name) instanceof AttributeSchema attribute)
          || !value.isWhollyKnown()) {
        losses.add("the backend setting " + name + ", which the backend itself does not take");
      } else if (attribute.sensitive()
          || name.matches("access_key|conn_str|.*(secret_key|password|token)")) {
        losses.add(
            "the backend setting "
                + name
                + ", which may be a secret. Give it through the backend's environment variable");
      } else {
        lines.add(
            name
                + "="
                + (value instanceof StringValue(String text) ? text : Literals.write(value)));
      }
    });
    if (type.equals("local")
        && module.backend() == null
        && folder.equals(unit)
        && lines.equals(List.of("path=terraform.tfstate"))) {
      return;
    }
    if (module.backend() == null) {
      arguments.put("backend", Literals.quote(type));
    }
    if (!lines.isEmpty()) {
      arguments.put("backend_config", TerragruntUnit.list(lines));
    }
  }

  /** Terragrunt runs a copy of the unit, so that is where a relative path starts. */
  private Path localFile(String path) {
    Path plain = unit.resolve(path).normalize();
    Path cache = unit.resolve(".terragrunt-cache");
    if (Path.of(path).isAbsolute() || !Files.isDirectory(cache)) {
      return plain;
    }
    try (Stream<Path> files = Files.walk(cache)) {
      List<Path> found =
          files
              .filter(file ->
                  file.getFileName().equals(plain.getFileName())
                      && !cache.relativize(file).toString().contains(".terraform/"))
              .toList();
      if (found.size() > 1) {
        throw new DiagnosticException("it has several states in .terragrunt-cache", "");
      }
      found.forEach(_ ->
          losses.add(
              "its state is in Terragrunt's cache, and the manifest points there. Move it before"
                  + " you clear the cache"));
      return found.isEmpty() ? plain : found.getFirst();
    } catch (IOException e) {
      throw new DiagnosticException(
          "its .terragrunt-cache cannot be read", FailureWords.sentence(e));
    }
  }
}
