package dev.loam.engine.sketch;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.Marks;
import dev.loam.values.NumberValue;
import dev.loam.values.SetValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a module instance's names on demand, without providers, modules that are not installed,
 * or complaints: what cannot be had is unknown.
 */
public final class Sketch {
  /** Gives a resource's value in one module instance. */
  public interface Resources {
    Resources UNKNOWN = (_, _) -> Value.DYNAMIC;

    Value value(Sketch module, Resource block);
  }

  /** What all the instances of one configuration share. */
  public record Ground(
      Configuration configuration,
      LoadOptions.Early early,
      Map<String, Value> variables,
      Resources resources) {}

  private static final int MOST_INSTANCES = 100_000;

  private final Ground ground;
  private final ModuleConfig module;
  private final ModuleInstance address;
  private final @Nullable Scope caller;
  private final Map<Object, Value> values = new HashMap<>();
  private final Map<String, Optional<Map<InstanceKey, Sketch>>> children = new HashMap<>();

  public Sketch(Ground ground) {
    this(ground, ModuleInstance.ROOT, null);
  }

  private Sketch(Ground ground, ModuleInstance address, @Nullable Scope caller) {
    this.ground = ground;
    this.module = ground.configuration().module(address.path());
    this.address = address;
    this.caller = caller;
  }

  public ModuleConfig module() {
    return module;
  }

  public ModuleInstance address() {
    return address;
  }

  public Scope scope() {
    return new Names(InstanceKey.NONE, Value.DYNAMIC);
  }

  /** The scope of each instance, or null if they are not known. */
  public @Nullable Map<InstanceKey, Scope> expand(Repetition repetition) {
    Value value =
        repetition.expressions().isEmpty()
            ? Value.of(true)
            : evaluate(repetition.expressions().getFirst(), scope());
    Value bare = value.unmarked();
    Map<InstanceKey, Scope> scopes = new TreeMap<>();
    BiConsumer<InstanceKey, Value> add =
        (key, each) -> scopes.put(key, new Names(key, each.withMarks(value.marks())));
    switch (bare) {
      case BoolValue enabled -> {
        if (enabled.value()) {
          add.accept(InstanceKey.NONE, Value.DYNAMIC);
        }
      }
      case NumberValue count when count.toLong().orElse(Long.MAX_VALUE) <= MOST_INSTANCES ->
          IntStream.range(0, (int) count.toLong().orElse(0))
              .forEach(index -> add.accept(new InstanceKey.Index(index), Value.DYNAMIC));
      case MappingValue mapping ->
          mapping.entries().forEach((key, each) -> add.accept(new InstanceKey.Name(key), each));
      case SetValue set when set.elements().stream().allMatch(StringValue.class::isInstance) ->
          set.elements().forEach(each -> add.accept(new InstanceKey.Name(each.asString()), each));
      default -> {
        return null;
      }
    }
    return scopes;
  }

  /** The same, with one instance that stands for all where they are not known. */
  public Map<InstanceKey, Scope> instances(Repetition repetition) {
    return requireNonNullElse(expand(repetition), Map.of(InstanceKey.NONE, scope()));
  }

  /** The instances of a call. There are none if its module is not installed. */
  public Map<InstanceKey, Sketch> called(String call) {
    if (!children.containsKey(call)) {
      children.put(call, Optional.empty());
      Map<InstanceKey, Sketch> instances = new TreeMap<>();
      if (module.calls().get(call) instanceof ModuleCall block
          && ground.configuration().modules().containsKey(module.path().child(call))) {
        instances(block.repetition())
            .forEach((key, scope) ->
                instances.put(key, new Sketch(ground, address.child(call, key), scope)));
        children.put(call, Optional.of(instances));
      }
    }
    return children.getOrDefault(call, Optional.empty()).orElse(Map.of());
  }

  /** This instance and those below it, leaving out the modules that are not wanted. */
  public void forEach(Predicate<ModulePath> wanted, Consumer<Sketch> action) {
    action.accept(this);
    module.calls().keySet().stream()
        .filter(call -> wanted.test(module.path().child(call)))
        .forEach(call -> called(call).values().forEach(child -> child.forEach(wanted, action)));
  }

  /** The value of a repeated block, from those of its instances. */
  public static Value gather(Repetition repetition, Map<InstanceKey, Value> instances) {
    if (!repetition.hasKeys()) {
      return instances.getOrDefault(InstanceKey.NONE, Value.DYNAMIC);
    }
    if (instances.get(InstanceKey.NONE) instanceof Value all) {
      return Value.DYNAMIC.withMarks(all.deepMarks());
    }
    return repetition instanceof Repetition.Count
        ? Value.tuple(List.copyOf(new TreeMap<>(instances).values()))
        : Value.object(
            instances.entrySet().stream()
                .filter(each -> each.getKey() instanceof InstanceKey.Name)
                .collect(
                    Collectors.toMap(
                        each -> each.getKey().value().asString(), Map.Entry::getValue)));
  }

  /** What fails, or is not known, has the marks of all that it refers to. */
  public static Value evaluate(Expression expression, Scope scope) {
    Value value = Evaluator.attempt(expression, scope);
    return value != null && value.isKnown()
        ? value
        : Value.DYNAMIC.withMarks(
            value == null ? marks(Expressions.references(expression), scope) : value.marks());
  }

  public static Marks marks(List<Traversal> references, Scope scope) {
    return references.stream()
        .map(reference ->
            Evaluator.attempt(new Expression.Reference(reference), scope) instanceof Value value
                ? value.deepMarks()
                : Marks.NONE)
        .reduce(Marks.NONE, Marks::union);
  }

  public Value output(String name) {
    return module.outputs().get(name) instanceof Output output
        ? once(new Node.Result(module.path(), name), () -> evaluate(output.expression(), scope()))
        : Value.DYNAMIC;
  }

  public Value resource(Resource block) {
    return once(block.name(), () -> ground.resources().value(this, block));
  }

  /** A value that needs itself sees an unknown. */
  private Value once(Object name, Supplier<Value> work) {
    if (values.putIfAbsent(name, Value.DYNAMIC) instanceof Value known) {
      return known;
    }
    Value value = work.get();
    values.put(name, value);
    return value;
  }

  private Value variable(Variable variable) {
    Value given =
        caller == null
            ? ground.variables().get(variable.name())
            : ground.configuration().call(module.path()).arguments().get(variable.name())
                    instanceof Attribute argument
                ? evaluate(argument.expression(), caller)
                : null;
    try {
      return requireNonNullElse(variable.settle(given), Value.DYNAMIC);
    } catch (ValueException e) {
      return Value.DYNAMIC.withMarks(given == null ? Marks.NONE : given.deepMarks());
    }
  }

  private Scope.Binding call(Reference.ToModule reference, ModuleCall call) {
    Map<InstanceKey, Sketch> instances = called(call.name());
    if (reference.output() instanceof String output
        && (reference.key() != null) == call.repetition().hasKeys()
        && instances.get(requireNonNullElse(reference.key(), InstanceKey.NONE))
            instanceof Sketch child) {
      return new Scope.Binding(child.output(output), reference.key() == null ? 2 : 3);
    }
    return new Scope.Binding(
        once(
            new Node.Call(module.path().child(call.name())),
            () -> {
              Map<InstanceKey, Value> outputs = new HashMap<>();
              instances.forEach((key, child) ->
                  outputs.put(
                      key,
                      Value.object(
                          child.module.outputs().mapValues((name, _) -> child.output(name)))));
              return ground.configuration().modules().containsKey(module.path().child(call.name()))
                  ? gather(call.repetition(), outputs)
                  : Value.DYNAMIC;
            }),
        1);
  }

  private final class Names implements Scope {
    private final InstanceKey key;
    private final Value each;

    Names(InstanceKey key, Value each) {
      this.key = key;
      this.each = each;
    }

    @Override
    public Binding resolve(Traversal traversal) {
      Reference reference = Reference.parse(traversal);
      return switch (reference) {
        case Reference.ToVariable(String name)
            when module.variables().get(name) instanceof Variable variable ->
            new Binding(once(reference, () -> variable(variable)), 1);
        case Reference.ToLocal(String name) when module.locals().get(name) instanceof Local local ->
            new Binding(once(reference, () -> evaluate(local.expression(), scope())), 1);
        case Reference.ToResource named
            when module.resources().get(named.name()) instanceof Resource block ->
            new Binding(resource(block), named.steps());
        case Reference.ToModule named
            when module.calls().get(named.call()) instanceof ModuleCall call ->
            call(named, call);
        case Reference.ToContext(String object, String attribute) ->
            new Binding(context(object + "." + attribute), 1);
        default -> new Binding(Value.DYNAMIC, traversal.steps().size());
      };
    }

    private Value context(String name) {
      return switch (name) {
        case "count.index", "each.key" ->
            key.equals(InstanceKey.NONE) ? Value.DYNAMIC : key.value().withMarks(each.marks());
        case "each.value" -> each;
        case "path.module" -> Value.of(module.directory());
        case "path.root" -> Value.of(".");
        case "path.cwd" -> Value.of(ground.early().currentDirectory().toString());
        case "terraform.workspace" -> Value.of(ground.early().workspace().get());
        default -> Value.DYNAMIC;
      };
    }

    @Override
    public @Nullable Function function(String name) {
      return ground.early().functions().find(name);
    }
  }
}
