package dev.loam.run.terragrunt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.load.ConfigFiles;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.VariableArgument;
import dev.loam.config.variables.VariableSources;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Content;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.net.Document;
import dev.loam.run.manifest.AccessPath;
import dev.loam.run.project.RootContext;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a unit's inputs into variables. A rendered input that comes from a dependency holds a mock
 * or a stale value, so for those the text is translated instead.
 */
final class TerragruntInputs {
  /** An input whose text uses a dependency, with the locals of the file that it is in. */
  private record Linked(Expression expression, Scope locals) {}

  private static final class Untranslatable extends Exception {
    Untranslatable(String reason) {
      super(reason);
    }
  }

  private final FunctionTable functions;
  private final Map<String, String> dependencies;
  private final Set<String> reads;
  private final List<String> losses;
  private final Map<String, Value> constants = new HashMap<>();
  private final Map<String, Linked> linked = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private boolean opaque;

  /**
   * @param dependencies the units, by the labels of their blocks
   * @param reads is given the units whose outputs are used
   */
  TerragruntInputs(
      RootContext context,
      Map<String, String> dependencies,
      Set<String> reads,
      List<String> losses) {
    functions =
        BuiltinFunctions.table(
            new FunctionContext(
                context.workingDirectory(),
                context.homeDirectory(),
                true,
                null,
                FunctionTable.EMPTY));
    this.dependencies = dependencies;
    this.reads = reads;
    this.losses = losses;
  }

  static String root(String name) {
    return "root[" + Literals.quote(name) + "]";
  }

  /** The expression for each variable that the module declares and an input sets. */
  Map<String, String> read(
      Document rendered, List<Path> includes, Path unit, Path folder, ModuleConfig module) {
    includes.forEach(file -> scan(file, null));
    scan(
        unit.resolve(
            Files.exists(unit.resolve("terragrunt.hcl"))
                ? "terragrunt.hcl"
                : "terragrunt.hcl.json"),
        Value.object(rendered.get("locals").values()));
    Map<String, Value> values = rendered.get("inputs").values();
    // Where a dependency has no outputs yet, Terragrunt may render nothing of the expression around
    // it.
    constants.forEach(values::putIfAbsent);
    // Inputs reach Terraform through the environment, and so give way to variable files.
    Set<String> inFiles = new HashSet<>();
    Stream.of(unit, folder)
        .forEach(each ->
            inFiles.addAll(
                VariableSources.collect(each, Map.of(), List.of(), new Diagnostics()).keySet()));
    rendered.get("terraform").get("extra_arguments").fields().values().stream()
        .flatMap(block ->
            Stream.of("required_var_files", "optional_var_files")
                .flatMap(kind -> block.get(kind).texts().stream()))
        .forEach(file ->
            inFiles.addAll(
                VariableSources.collect(
                        unit, Map.of(), List.of(new VariableArgument.File(file)), new Diagnostics())
                    .keySet()));
    Map<String, String> variables = new TreeMap<>(NameMap.ORDER);
    for (Variable variable :
        module.variables().values().stream()
            .filter(each -> !inFiles.contains(each.name()))
            .toList()) {
      try {
        if (expression(variable, values.get(variable.name())) instanceof String text) {
          variables.put(variable.name(), text);
        }
      } catch (Untranslatable e) {
        losses.add("the input " + Literals.quote(variable.name()) + ", which " + e.getMessage());
      }
    }
    return variables;
  }

  /** A variable without a type got its input as text. */
  private @Nullable String expression(Variable variable, @Nullable Value value)
      throws Untranslatable {
    if (linked.get(variable.name()) instanceof Linked input) {
      String text = translate(input);
      return variable.typed() ? text : "try(tostring(" + text + "), jsonencode(" + text + "))";
    }
    if (value == null) {
      if (written.contains(variable.name())) {
        throw new Untranslatable("Terragrunt did not render");
      }
      return null;
    }
    if (opaque && !written.contains(variable.name())) {
      throw new Untranslatable("may come from a dependency");
    }
    if (variable.marks() != Marks.NONE) {
      throw new Untranslatable("is sensitive. Set TF_VAR_" + variable.name() + " instead");
    }
    return Literals.write(
        variable.typed() || value.isNull() || value instanceof StringValue
            ? value
            : Value.of(new String(ValueJson.encode(value, value.type()), UTF_8)));
  }

  /**
   * Only the unit's own locals are rendered. An included file's are used as far as they are
   * constant.
   */
  private void scan(Path path, @Nullable Value renderedLocals) {
    Diagnostics mistakes = new Diagnostics();
    SourceFile file =
        ConfigFiles.onDisk(requireNonNull(path.getParent()))
            .read(path.getFileName().toString(), mistakes);
    mistakes.throwIfErrors();
    Content content =
        Hcl.parseFile(requireNonNull(file), mistakes)
            .partialContent(
                BodySchema.builder().optional("inputs").block("locals").build(), mistakes)
            .content();
    mistakes.throwIfErrors();
    Map<String, Value> locals = new HashMap<>();
    content
        .blocks("locals")
        .forEach(block ->
            block
                .body()
                .attributes(mistakes)
                .forEach((name, local) ->
                    locals.put(
                        name,
                        requireNonNullElse(
                            Evaluator.attempt(
                                local.expression(),
                                Scope.of(Map.of("local", Value.object(locals)), functions)),
                            Value.DYNAMIC))));
    if (content.expression("inputs") instanceof Expression inputs) {
      add(
          inputs,
          Scope.of(
              Map.of("local", requireNonNullElse(renderedLocals, Value.object(locals))),
              functions));
    }
  }

  private void add(Expression inputs, Scope locals) {
    if (inputs instanceof FunctionCall call && call.name().equals("merge") && !call.expandsLast()) {
      call.arguments().forEach(argument -> add(argument, locals));
    } else if (Expressions.asMap(inputs) instanceof List<Expression.Item> items
        && items.stream().allMatch(item -> Expressions.asKey(item.key()) != null)) {
      for (Expression.Item item : items) {
        String name = requireNonNull(Expressions.asKey(item.key()));
        set(name, Evaluator.attempt(item.value(), locals));
        if (usesDependency(item.value())) {
          linked.put(name, new Linked(item.value(), locals));
        }
      }
    } else if (usesDependency(inputs)) {
      opaque = true;
      written.clear();
      losses.add(
          "the inputs in %s line %d, which use a dependency and are not written out one by one"
              .formatted(inputs.range().file().name(), inputs.range().line()));
    } else if (Evaluator.attempt(inputs, locals) instanceof MappingValue values) {
      values.entries().forEach(this::set);
    }
  }

  private void set(String name, @Nullable Value value) {
    written.add(name);
    linked.remove(name);
    constants.compute(name, (_, _) -> value != null && value.isWhollyKnown() ? value : null);
  }

  /**
   * Another file's dependencies are reached through {@code read_terragrunt_config} or an include.
   */
  private static boolean usesDependency(Expression expression) {
    return Pattern.compile("\\bdependency\\s*[.\\[]").matcher(expression.range().text()).find()
        || Expressions.references(expression).stream()
            .anyMatch(reference -> reference.root().equals("dependency"));
  }

  private String translate(Linked input) throws Untranslatable {
    Range whole = input.expression().range();
    if (whole.file().name().endsWith(".json")) {
      throw new Untranslatable("is written in JSON");
    }
    for (FunctionCall call : Expressions.calls(input.expression())) {
      if (functions.find(call.name()) == null || call.name().matches("(template)?file\\w*")) {
        throw new Untranslatable("calls " + call.name() + " beside a dependency");
      }
    }
    StringBuilder text = new StringBuilder(whole.text());
    Set<String> used = new HashSet<>();
    for (Traversal reference :
        Expressions.references(input.expression()).stream()
            .sorted(Comparator.comparingInt(each -> -each.range().start()))
            .toList()) {
      List<String> path = AccessPath.of(reference, Scope.CONSTANT);
      if (reference.root().equals("dependency")
          && !reference.steps().isEmpty()
          && "outputs".equals(AccessPath.at(path, 1))
          && dependencies.get(path.getFirst()) instanceof String unit) {
        used.add(unit);
        text.replace(
            reference.range().start() - whole.start(),
            reference.prefix(1).range().end() - whole.start(),
            root(unit));
      } else if (!path.contains("dependency")
          && Evaluator.attempt(new Expression.Reference(reference), input.locals())
              instanceof Value value
          && value.isWhollyKnown()) {
        String literal = Literals.write(value);
        text.replace(
            reference.range().start() - whole.start(),
            reference.range().end() - whole.start(),
            literal.contains("\n") ? "(" + literal + "\n)" : literal);
      } else {
        throw new Untranslatable("uses " + reference);
      }
    }
    reads.addAll(used);
    return text.toString().startsWith("<<") ? "(" + text + "\n)" : text.toString();
  }
}
