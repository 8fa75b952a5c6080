package dev.loam.run.link;

import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a configuration reads from outside itself, as far as that shows before anything is planned.
 */
public final class RootReads {
  /**
   * One {@code terraform_remote_state}, with its arguments. They are unknown where they depend on
   * an object.
   */
  public record Remote(ConfigResource block, Range range, Value arguments) {}

  /** For a root that cannot be loaded. */
  public static final RootReads NONE = new RootReads();

  private final Map<ModulePath, ModuleConfig> modules;
  private final @Nullable Sketch root;

  private RootReads() {
    modules = Map.of();
    root = null;
  }

  public RootReads(
      Configuration configuration, LoadOptions.Early early, Map<String, Value> variables) {
    modules = configuration.modules();
    root = new Sketch(new Sketch.Ground(configuration, early, variables, Sketch.Resources.UNKNOWN));
  }

  public List<Remote> states() {
    Set<ModulePath> holders = new HashSet<>();
    modules.forEach((path, module) -> {
      if (module.resources().keySet().stream().anyMatch(Upstreams::isLink)) {
        for (ModulePath above = path; !above.isRoot(); above = above.parent()) {
          holders.add(above);
        }
      }
    });
    List<Remote> found = new ArrayList<>();
    visit(
        holders::contains,
        module ->
            module
                .module()
                .resources()
                .forEach((name, block) -> {
                  if (Upstreams.isLink(name)) {
                    module
                        .instances(block.repetition())
                        .values()
                        .forEach(scope ->
                            found.add(
                                new Remote(
                                    new ConfigResource(module.module().path(), name),
                                    block.range(),
                                    arguments(block, scope))));
                  }
                }));
    return found;
  }

  private void visit(Predicate<ModulePath> wanted, Consumer<Sketch> action) {
    if (root != null) {
      root.forEach(wanted, action);
    }
  }

  private static Value arguments(Resource block, Scope scope) {
    List<String> names = List.of("backend", "config", "workspace");
    Map<String, Attribute> written =
        block
            .body()
            .partialContent(
                BodySchema.builder().optional(names.toArray(String[]::new)).build(),
                new Diagnostics())
            .content()
            .attributes();
    return Value.object(
        names.stream()
            .collect(
                Collectors.toMap(
                    name -> name,
                    name ->
                        written.get(name) instanceof Attribute argument
                            ? partly(argument.expression(), scope)
                            : Value.NULL)));
  }

  /** A role that cannot be worked out must not hide the bucket beside it. */
  private static Value partly(Expression expression, Scope scope) {
    Value whole = Sketch.evaluate(expression, scope).unmarkedDeep();
    if (whole.isKnown()
        || !(Expressions.asMap(expression) instanceof List<Expression.Item> items)) {
      return whole;
    }
    Map<String, Value> entries = new HashMap<>();
    for (Expression.Item item : items) {
      if (!(Expressions.asKey(item.key()) instanceof String key)) {
        return whole;
      }
      entries.put(key, partly(item.value(), scope));
    }
    return Value.object(entries);
  }

  /** The files and folders that functions such as {@code templatefile} are given. */
  public Set<String> files() {
    Set<String> found = new TreeSet<>();
    visit(
        _ -> true,
        instance -> {
          ModuleConfig module = instance.module();
          Stream.of(
                  module.locals().values().stream().map(Local::expression),
                  module.outputs().values().stream().map(Output::expression))
              .flatMap(each -> each)
              .forEach(expression ->
                  addFiles(
                      Expressions.calls(expression), instance, new Repetition.Single(), found));
          module
              .providers()
              .forEach(block ->
                  addFiles(block.body().calls(), instance, new Repetition.Single(), found));
          module
              .resources()
              .values()
              .forEach(block ->
                  addFiles(
                      calls(block.body().calls(), block.repetition().expressions()),
                      instance,
                      block.repetition(),
                      found));
          module
              .calls()
              .values()
              .forEach(call ->
                  addFiles(
                      calls(
                          List.of(),
                          Stream.concat(
                                  call.arguments().values().stream().map(Attribute::expression),
                                  call.repetition().expressions().stream())
                              .toList()),
                      instance,
                      call.repetition(),
                      found));
        });
    return found;
  }

  private static List<FunctionCall> calls(List<FunctionCall> first, List<Expression> more) {
    return Stream.concat(
            first.stream(), more.stream().flatMap(each -> Expressions.calls(each).stream()))
        .toList();
  }

  private static void addFiles(
      List<FunctionCall> calls, Sketch module, Repetition repetition, Set<String> found) {
    for (FunctionCall call : calls) {
      if (call.name().matches("(core::)?(template)?file\\w*") && !call.arguments().isEmpty()) {
        Stream.concat(Stream.of(module.scope()), module.instances(repetition).values().stream())
            .forEach(scope -> {
              if (Sketch.evaluate(call.arguments().getFirst(), scope).unmarked()
                  instanceof StringValue(String path)) {
                found.add(path);
              }
            });
      }
    }
  }
}
