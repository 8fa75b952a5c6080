package dev.loam.run.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.load.ConfigLoader;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.run.project.Workspaces;
import dev.loam.storage.Backends;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.ObjectValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a {@code root} block, yet to be evaluated.
 *
 * @param names its {@code local} and {@code each}
 */
record RootEntry(
    Block block,
    @Nullable String key,
    Map<String, Attribute> arguments,
    NameMap<Value> names,
    FunctionTable functions,
    Diagnostics diagnostics) {
  private String label() {
    return block.labels().getFirst();
  }

  private String name() {
    return RootDescription.name(label(), key);
  }

  /** What other blocks see of it, before anything is planned. */
  Value reference() {
    return Value.object(Map.of("name", Value.of(name()), "outputs", Value.DYNAMIC));
  }

  RootDescription describe(Value roots, Path directory) {
    Scope scope = Scope.of(names.with("root", roots), functions);
    String folder = folder(scope, directory);
    String workspace = text("workspace", scope);
    String backend = text("backend", scope);
    check("workspace", workspace, Workspaces::requireValid);
    check("backend", backend, Backends::named);
    String pool = text("pool", scope);
    check("pool", pool, RootDescription::requirePool);
    List<String> backendConfig = texts("backend_config", scope);
    List<String> varFiles = texts("var_files", scope);
    requireFiles(
        "backend_config",
        backendConfig.stream().filter(each -> !each.contains("=")).toList(),
        directory.resolve(folder));
    requireFiles("var_files", varFiles, directory.resolve(folder));
    NameMap<String> environment =
        constant("environment", Type.map(Type.STRING), scope) instanceof Value map
            ? map.entries().mapValues((_, each) -> each.asString())
            : NameMap.of();
    if (environment.entrySet().stream()
        .anyMatch(each -> !each.getKey().matches("[^=\0]+") || each.getValue().contains("\0"))) {
      invalid(
          "environment",
          "A name must not be empty or hold \"=\", and nothing may hold a NUL character.");
    }
    Map<String, Value> constants = new HashMap<>();
    List<LinkedVariable> linked = new ArrayList<>();
    if (arguments.get("variables") instanceof Attribute variables) {
      variables(variables.expression(), scope, roots, constants, linked);
    }
    Map<String, Integer> after = new HashMap<>();
    roots("after", scope).forEach(root -> after.put(root, range("after").line()));
    List<String> asStored = roots("as_stored", scope);
    if (asStored.stream().anyMatch(after::containsKey)) {
      invalid("as_stored", "It names a root that \"after\" waits for. Choose one of the two.");
    }
    return new RootDescription(
        name(),
        folder,
        false,
        workspace,
        backend,
        backendConfig,
        varFiles,
        environment,
        NameMap.copyOf(constants),
        linked,
        linked.isEmpty() ? NameMap.of() : names,
        NameMap.copyOf(after),
        asStored,
        pool,
        block.header().line());
  }

  private String folder(Scope scope, Path directory) {
    String path = requireNonNullElse(text("path", scope), label()).replace('\\', '/');
    if (path.contains("\0") || !Files.isDirectory(directory.resolve(path))) {
      invalid(
          "path",
          "The root "
              + name()
              + " is in "
              + Literals.quote(path)
              + ", which is not a folder. Paths start from the folder of "
              + EstateManifest.NAME
              + ".");
      return ".";
    }
    if (ConfigFiles.onDisk(directory.resolve(path)).list(".").stream()
        .noneMatch(ConfigLoader::isConfigurationFile)) {
      invalid("path", "The folder " + Literals.quote(path) + " has no .tf file.");
    }
    String folder = directory.relativize(directory.resolve(path).normalize()).toString();
    return folder.isEmpty() ? "." : folder;
  }

  private void variables(
      Expression expression,
      Scope scope,
      Value roots,
      Map<String, Value> constants,
      List<LinkedVariable> linked) {
    Diagnostics found = new Diagnostics();
    Value all = Evaluator.evaluate(expression, scope, found);
    diagnostics.addAll(found.list());
    if (found.hasErrors() || all.isNull()) {
      return;
    }
    if (!(all.unmarked() instanceof MappingValue mapping)) {
      invalid(
          "variables", "It must be an object whose names are known before anything is planned.");
      return;
    }
    Map<String, Expression> items = new HashMap<>();
    for (Expression.Item item :
        requireNonNullElse(Expressions.asMap(expression), List.<Expression.Item>of())) {
      if (Expressions.asKey(item.key()) instanceof String name) {
        items.put(name, item.value());
      }
    }
    mapping
        .entries()
        .forEach((name, value) -> {
          Expression written = items.getOrDefault(name, expression);
          if (value.isWhollyKnown()) {
            constants.put(name, value.unmarkedDeep());
          } else {
            String text = written.range().text();
            linked.add(
                new LinkedVariable(
                    name,
                    items.containsKey(name)
                        ? text
                        : "(" + text + "\n)[" + Literals.quote(name) + "]",
                    written.range().line(),
                    sources(written, scope, roots)));
          }
        });
  }

  /** Where the text does not single one out, every root that it could mean. */
  private static List<LinkedVariable.Source> sources(
      Expression expression, Scope scope, Value roots) {
    Set<LinkedVariable.Source> sources = new LinkedHashSet<>();
    for (Traversal reference : Expressions.references(expression)) {
      if (!reference.root().equals("root")) {
        continue;
      }
      List<String> path = AccessPath.of(reference, scope);
      chosen(roots, AccessPath.at(path, 0))
          .forEach((label, block) -> {
            if (isRoot(block)) {
              sources.add(new LinkedVariable.Source(label, null, AccessPath.at(path, 2)));
            } else {
              chosen(block, AccessPath.at(path, 1))
                  .keySet()
                  .forEach(key ->
                      sources.add(new LinkedVariable.Source(label, key, AccessPath.at(path, 3))));
            }
          });
    }
    return List.copyOf(sources);
  }

  private static Map<String, Value> chosen(Value object, @Nullable String name) {
    return name == null
        ? object.entries()
        : object.entries().get(name) instanceof Value one ? Map.of(name, one) : Map.of();
  }

  private static boolean isRoot(Value value) {
    return value instanceof ObjectValue
        && value.entries().get("name") instanceof StringValue
        && Value.DYNAMIC.equals(value.entries().get("outputs"));
  }

  private List<String> roots(String argument, Scope scope) {
    Set<String> roots = new TreeSet<>(NameMap.ORDER);
    Diagnostics found = new Diagnostics();
    if (arguments.get(argument) instanceof Attribute list
        && !collect(Evaluator.evaluate(list.expression(), scope, found), roots)
        && !found.hasErrors()) {
      invalid(
          argument,
          "It must be a list of roots, such as [root.network] or [root.network[\"prod\"]], without"
              + " quotes around them.");
    }
    diagnostics.addAll(found.list());
    return List.copyOf(roots);
  }

  private static boolean collect(Value value, Set<String> roots) {
    if (isRoot(value)) {
      roots.add(value.attribute("name").asString());
      return true;
    }
    return value.isNull()
        || ((value instanceof SequenceValue || value instanceof MappingValue)
            && Values.children(value).stream().allMatch(each -> collect(each, roots)));
  }

  private @Nullable String text(String argument, Scope scope) {
    return constant(argument, Type.STRING, scope) instanceof Value value ? value.asString() : null;
  }

  private List<String> texts(String argument, Scope scope) {
    return constant(argument, Type.list(Type.STRING), scope) instanceof Value list
        ? list.elements().stream().map(Value::asString).toList()
        : List.of();
  }

  private @Nullable Value constant(String argument, Type type, Scope scope) {
    if (!(arguments.get(argument) instanceof Attribute attribute)) {
      return null;
    }
    Diagnostics found = new Diagnostics();
    Value value = Evaluator.evaluate(attribute.expression(), scope, found).unmarkedDeep();
    diagnostics.addAll(found.list());
    if (found.hasErrors() || value.isNull()) {
      return null;
    }
    try {
      value = Conversions.convert(value, type);
      if (value.isWhollyKnown() && Values.children(value).stream().noneMatch(Value::isNull)) {
        return value;
      }
      invalid(
          argument,
          value.isWhollyKnown()
              ? "It must not hold a null."
              : "Only \"variables\" may use other roots' outputs.");
    } catch (ValueException e) {
      invalid(argument, "It does not have the right type: " + e.getMessage() + ".");
    }
    return null;
  }

  private void requireFiles(String argument, List<String> names, Path folder) {
    names.stream()
        .filter(name -> name.contains("\0") || !Files.isRegularFile(folder.resolve(name)))
        .forEach(name ->
            invalid(
                argument,
                "There is no file "
                    + Literals.quote(name)
                    + ". These paths start from the root's own folder."));
  }

  private void check(String argument, @Nullable String value, Consumer<String> rule) {
    try {
      if (value != null) {
        rule.accept(value);
      }
    } catch (DiagnosticException e) {
      diagnostics.add(e.diagnostics().getFirst().withRange(range(argument)));
    }
  }

  private Range range(String argument) {
    return arguments.get(argument) instanceof Attribute attribute
        ? attribute.expression().range()
        : block.header();
  }

  private void invalid(String argument, String detail) {
    diagnostics.error("Invalid " + argument, detail, range(argument));
  }
}
