package dev.loam.run.terragrunt;

import static java.util.Objects.requireNonNull;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.net.Document;
import dev.loam.run.project.RootContext;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One unit, as it becomes a {@code root} block. */
final class TerragruntUnit {
  private static final List<String> FOREIGN =
      List.of(
          "iam_role",
          "prevent_destroy",
          "skip",
          "exclude",
          "errors",
          "engine",
          "retryable_errors",
          "feature");

  private final RootContext context;
  private final String name;
  private final Path unit;
  private final Map<String, String> arguments = new LinkedHashMap<>();
  private final Set<String> after = new TreeSet<>(NameMap.ORDER);
  private final Set<String> reads = new TreeSet<>(NameMap.ORDER);
  private final List<String> losses = new ArrayList<>();
  private boolean usable = true;

  TerragruntUnit(RootContext context, String name) {
    this.context = context;
    this.name = name;
    unit = context.resolve(name);
  }

  String name() {
    return name;
  }

  boolean isUsable() {
    return usable;
  }

  Set<String> reads() {
    return reads;
  }

  List<String> losses() {
    return losses;
  }

  void giveUp(String reason) {
    usable = false;
    losses.addFirst("the whole unit, because " + reason);
  }

  void read(Document rendered, List<Path> includes) {
    String source = rendered.get("terraform").text("source");
    Path folder = source.isEmpty() ? unit : unit.resolve(source.replace("//", "/")).normalize();
    if (!Files.isDirectory(folder) || !isConfigured(folder)) {
      giveUp(
          source.isEmpty()
              ? "it has no .tf file"
              : "its source is no folder here. Fetch the module with \"loam init -from-module\","
                  + " point the unit's source at it, and import again");
      return;
    }
    if (!folder.equals(unit) && isConfigured(unit)) {
      losses.add(
          "the .tf files beside terragrunt.hcl. Move them into "
              + from(context.workingDirectory(), folder));
    }
    arguments.put("path", Literals.quote(from(context.workingDirectory(), folder)));
    Diagnostics mistakes = new Diagnostics();
    ModuleConfig module =
        ConfigLoader.loadRoot(LoadOptions.of(ConfigFiles.onDisk(folder), Map.of()), mistakes);
    mistakes.throwIfErrors();
    new TerragruntBackend(unit, folder, losses).read(rendered, module, arguments);
    generated(rendered, folder);
    extras(rendered, folder);
    Map<String, String> dependencies = new HashMap<>();
    rendered
        .get("dependency")
        .fields()
        .forEach((label, block) -> {
          if (!block.text("enabled").equals("false")) {
            after.add(unitAt(block.text("config_path")));
            if (!block.isTrue("skip_outputs") && !block.isTrue("skip")) {
              dependencies.put(label, unitAt(block.text("config_path")));
            }
          }
        });
    rendered.get("dependencies").get("paths").texts().forEach(path -> after.add(unitAt(path)));
    Map<String, String> variables =
        new TerragruntInputs(context, dependencies, reads, losses)
            .read(rendered, includes, unit, folder, module);
    if (!variables.isEmpty()) {
      arguments.put(
          "variables",
          variables.entrySet().stream()
              .map(each -> each.getKey() + " = " + each.getValue() + "\n")
              .collect(Collectors.joining("", "{\n", "}")));
    }
    FOREIGN.stream()
        .filter(key -> isSet(rendered.get(key)))
        .forEach(key -> losses.add("the setting " + key));
  }

  private static boolean isSet(Document setting) {
    return !setting.fields().isEmpty()
        || !setting.items().isEmpty()
        || !(setting.text().isEmpty() || setting.text().equals("false"));
  }

  private static boolean isConfigured(Path folder) {
    return ConfigFiles.onDisk(folder).list(".").stream()
        .anyMatch(ConfigLoader::isConfigurationFile);
  }

  private String unitAt(String path) {
    Path target = unit.resolve(path).normalize();
    return from(
        context.workingDirectory(),
        Files.isRegularFile(target) ? requireNonNull(target.getParent()) : target);
  }

  static String from(Path base, Path path) {
    return base.equals(path) ? "." : base.relativize(path).toString();
  }

  static String list(Collection<String> texts) {
    return texts.stream()
        .map(Literals::quote)
        .collect(
            Collectors.joining(
                texts.size() > 1 ? ",\n" : "",
                texts.size() > 1 ? "[\n" : "[",
                texts.size() > 1 ? ",\n]" : "]"));
  }

  private void generated(Document rendered, Path folder) {
    rendered
        .get("generate")
        .fields()
        .forEach((label, block) -> {
          boolean present =
              ConfigFiles.onDisk(folder).read(block.text("path"), new Diagnostics())
                      instanceof SourceFile file
                  && file.text().contains(block.text("contents").strip());
          if (!block.isTrue("disable")
              && !present
              && !TerragruntBackend.isAllOf(block.text("contents"))) {
            losses.add(
                "the generated file %s. Put what generate \"%s\" writes into %s"
                    .formatted(
                        block.text("path"), label, from(context.workingDirectory(), folder)));
          }
        });
  }

  private void extras(Document rendered, Path folder) {
    Document terraform = rendered.get("terraform");
    Stream.of("before_hook", "after_hook", "error_hook")
        .flatMap(kind -> terraform.get(kind).fields().keySet().stream())
        .forEach(hook -> losses.add("the hook " + Literals.quote(hook)));
    // Terragrunt copies the unit's own files in beside a source's.
    List<Path> files =
        new ArrayList<>(
            folder.equals(unit)
                ? List.of()
                : ConfigFiles.onDisk(unit).list(".").stream()
                    .filter(file -> file.matches("(terraform|.*\\.auto)\\.tfvars(\\.json)?"))
                    .sorted(
                        Comparator.comparing((String file) -> file.contains(".auto."))
                            .thenComparing(NameMap.ORDER))
                    .map(unit::resolve)
                    .toList());
    Map<String, Value> environment = new HashMap<>();
    terraform
        .get("extra_arguments")
        .fields()
        .forEach((label, block) -> {
          if (block.get("commands").texts().stream().anyMatch(List.of("plan", "apply")::contains)) {
            Stream.concat(
                    block.get("required_var_files").texts().stream(),
                    block.get("optional_var_files").texts().stream()
                        .filter(file -> Files.exists(unit.resolve(file))))
                .forEach(file -> files.add(unit.resolve(file).normalize()));
            block
                .get("env_vars")
                .mapping()
                .forEach((variable, text) -> {
                  if (variable.matches("(?i).*(secret|token|password|_key$).*")) {
                    losses.add(
                        "the environment variable "
                            + variable
                            + ", which may be a secret. Set it when you run loam");
                  } else {
                    environment.put(variable, Value.of(text));
                  }
                });
          }
          if (!block.get("arguments").items().isEmpty()) {
            losses.add("the flags in extra_arguments " + Literals.quote(label));
          }
        });
    if (!files.isEmpty()) {
      arguments.put("var_files", list(files.stream().map(file -> from(folder, file)).toList()));
    }
    if (environment.remove("TF_WORKSPACE") instanceof Value workspace) {
      arguments.put("workspace", Literals.write(workspace));
    }
    if (!environment.isEmpty()) {
      arguments.put("environment", Literals.write(Value.object(environment)));
    }
  }

  /** {@code roots} are the units that the manifest has. */
  String block(Set<String> roots) {
    after.removeAll(reads);
    if (usable) {
      after.stream()
          .filter(other -> !roots.contains(other))
          .forEach(
              other -> losses.add("the wait for " + other + ", which is not in this manifest"));
    }
    after.retainAll(roots);
    if (!after.isEmpty()) {
      arguments.put(
          "after",
          after.stream().map(TerragruntInputs::root).collect(Collectors.joining(", ", "[", "]")));
    }
    String notes =
        losses.stream()
            .map(loss ->
                ("# Not carried over from " + name + ": " + loss + ".").replaceAll("\\R", " ")
                    + "\n")
            .collect(Collectors.joining());
    return !usable
        ? notes
        : notes
            + arguments.entrySet().stream()
                .map(each -> each.getKey() + " = " + each.getValue() + "\n")
                .collect(Collectors.joining("", "root " + Literals.quote(name) + " {\n", "}\n"));
  }
}
