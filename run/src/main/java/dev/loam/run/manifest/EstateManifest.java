package dev.loam.run.manifest;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Repetition;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.NameMap;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code loam.hcl}. */
public final class EstateManifest {
  public static final String NAME = "loam.hcl";
  public static final int MOST_ROOTS = 10_000;

  private static final BodySchema FILE =
      BodySchema.builder().block("root", "name").block("locals").build();
  private static final BodySchema ROOT =
      BodySchema.builder()
          .optional(
              "for_each",
              "path",
              "workspace",
              "backend",
              "backend_config",
              "var_files",
              "environment",
              "variables",
              "after",
              "as_stored",
              "pool")
          .build();

  private final Diagnostics diagnostics = new Diagnostics();
  private final Path directory;
  private final FunctionTable functions;

  private EstateManifest(Path directory, FunctionTable functions) {
    this.directory = directory;
    this.functions = functions;
  }

  /** Throws every mistake that it finds. */
  public static List<RootDescription> read(
      SourceFile file, Path directory, FunctionTable functions) {
    return new EstateManifest(directory, functions).roots(file);
  }

  /** A line of the manifest, for a message. */
  public static String place(int line) {
    return NAME + ":" + line;
  }

  private List<RootDescription> roots(SourceFile file) {
    Body body = Hcl.parseFile(file, diagnostics);
    diagnostics.throwIfErrors();
    List<Block> blocks = body.content(FILE, diagnostics).blocks();
    Value locals = locals(blocks);
    diagnostics.throwIfErrors();
    Map<String, Block> labelled = new HashMap<>();
    Map<String, Value> names = new HashMap<>();
    List<RootEntry> entries = new ArrayList<>();
    for (Block block : blocks.stream().filter(each -> each.type().equals("root")).toList()) {
      String label = block.labels().getFirst();
      if (labelled.putIfAbsent(label, block) instanceof Block first) {
        diagnostics.error(
            "Duplicate root",
            "A root named " + Literals.quote(label) + " is already at " + first.header() + ".",
            block.header());
      } else if (label.isBlank()) {
        diagnostics.error("Invalid root name", "It must not be empty.", block.header());
      } else {
        names.put(label, expand(block, locals, entries));
      }
    }
    if (entries.isEmpty() && !diagnostics.hasErrors()) {
      diagnostics.error(
          "No roots",
          NAME
              + " lists none. Add a root block, or remove the file to have roots found by"
              + " themselves.",
          new Range(file, 0, 0));
    }
    diagnostics.throwIfErrors();
    Value all = Value.object(names);
    List<RootDescription> roots =
        entries.stream().map(entry -> entry.describe(all, directory)).toList();
    diagnostics.throwIfErrors();
    Map<String, Long> users =
        roots.stream()
            .collect(Collectors.groupingBy(RootDescription::folder, Collectors.counting()));
    return roots.stream()
        .map(root ->
            users.getOrDefault(root.folder(), 0L) > 1 || root.backend() != null
                ? root.withOwnData()
                : root)
        .toList();
  }

  /** Adds the block's instances, and gives what {@code root.LABEL} stands for. */
  private Value expand(Block block, Value locals, List<RootEntry> entries) {
    Map<String, Attribute> arguments = block.body().content(ROOT, diagnostics).attributes();
    NameMap<Value> names = NameMap.copyOf(Map.of("local", locals));
    if (!(arguments.get("for_each") instanceof Attribute forEach)) {
      entries.add(new RootEntry(block, null, arguments, names, functions, diagnostics));
      return entries.getLast().reference();
    }
    Map<String, Value> instances = new HashMap<>();
    keys(forEach.expression(), Scope.of(names, functions), MOST_ROOTS - entries.size())
        .forEach((key, value) -> {
          Value each = Value.object(Map.of("key", Value.of(key), "value", value));
          entries.add(
              new RootEntry(
                  block, key, arguments, names.with("each", each), functions, diagnostics));
          instances.put(key, entries.getLast().reference());
        });
    return Value.object(instances);
  }

  private Map<String, Value> keys(Expression expression, Scope scope, int most) {
    Value value = Evaluator.evaluate(expression, scope, diagnostics).unmarkedDeep();
    if (!value.isWhollyKnown()) {
      return Map.of();
    }
    String objection =
        value.isNull()
            ? "It is null. Use {} for no roots."
            : value instanceof SetValue
                    && !value.elements().stream().allMatch(StringValue.class::isInstance)
                ? "The members of a set must be strings."
                : Values.children(value).size() > most
                    ? "An estate may have " + MOST_ROOTS + " roots."
                    : Repetition.ForEach.objection(value.type());
    if (objection != null) {
      diagnostics.error("Invalid for_each", objection, expression.range());
      return Map.of();
    }
    return value instanceof SetValue
        ? NameMap.copyOf(
            value.elements().stream().collect(Collectors.toMap(Value::asString, each -> each)))
        : value.entries();
  }

  private Value locals(List<Block> blocks) {
    Map<String, Attribute> written = new HashMap<>();
    Digraph<String> order = new Digraph<>();
    for (Block block : blocks.stream().filter(each -> each.type().equals("locals")).toList()) {
      block
          .body()
          .attributes(diagnostics)
          .forEach((name, local) -> {
            if (written.putIfAbsent(name, local) instanceof Attribute first) {
              diagnostics.error(
                  "Duplicate local value",
                  "It is already set at " + first.nameRange() + ".",
                  local.nameRange());
            }
            order.add(name);
            for (Traversal reference : Expressions.references(local.expression())) {
              if (Reference.parse(reference) instanceof Reference.ToLocal(String other)) {
                order.require(name, other);
              }
            }
          });
    }
    for (Set<String> cycle : order.cycles()) {
      diagnostics.error(
          "Dependency cycle",
          "These local values refer to each other: " + String.join(", ", cycle) + ".",
          requireNonNull(written.get(cycle.iterator().next())).nameRange());
    }
    diagnostics.throwIfErrors();
    NameMap<Value> values = NameMap.of();
    for (String name : order.sorted()) {
      if (written.get(name) instanceof Attribute local) {
        values =
            values.with(
                name,
                Evaluator.evaluate(
                    local.expression(),
                    Scope.of(Map.of("local", Value.object(values)), functions),
                    diagnostics));
      }
    }
    return Value.object(values);
  }
}
