package dev.loam.run.link;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Plan;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.State;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds a {@link Veil} by evaluating the configuration once more, with the sensitive outputs marked
 * as a module's would be. Old values came from an older text, so they are searched for copies.
 */
public final class VeilWeaver {
  /** What is known of an object or an output. Either side may be null. */
  private record Sides(Value before, Value after) {
    Value present() {
      return after.isNull() ? before : after;
    }
  }

  private static final ValuePath INPUT = ValuePath.ROOT.attribute("input");

  private final Schemas schemas;
  private final Map<InstanceAddress, Set<String>> sensitive;
  private final Secrets known = new Secrets();
  private final Map<ObjectAddress, Sides> objects = new HashMap<>();
  private final Map<ResourceAddress, Set<InstanceKey>> keys = new HashMap<>();
  private final Map<String, Sides> outputs = new HashMap<>();
  private final Map<ObjectAddress, List<ValuePath>> hidden = new TreeMap<>();

  /**
   * @param sensitive the outputs to hide, by the {@code terraform_remote_state} that reads them
   * @param secrets values whose marked parts are or were such outputs
   */
  public VeilWeaver(
      Schemas schemas, Map<InstanceAddress, Set<String>> sensitive, List<Value> secrets) {
    this.schemas = schemas;
    this.sensitive = sensitive;
    secrets.forEach(known::add);
  }

  public VeilWeaver add(State state) {
    state
        .objects()
        .forEach((address, object) -> {
          try {
            Value value =
                object.decode(
                    address, schemas.resource(object.provider().source(), address.name()));
            add(address, value, value);
          } catch (DiagnosticException e) {
            // It needs an upgrade first, so it cannot be shown either.
          }
        });
    state
        .outputs()
        .forEach((name, output) -> outputs.put(name, new Sides(output.value(), output.value())));
    return this;
  }

  public VeilWeaver add(Plan plan) {
    add(plan.prior());
    plan.changes().forEach(change -> add(change.address(), change.before(), change.after()));
    plan.invocations().forEach(each -> add(each.action().current(), Value.NULL, each.config()));
    plan.outputs()
        .forEach((name, change) -> outputs.put(name, new Sides(change.before(), change.after())));
    return this;
  }

  private void add(ObjectAddress address, Value before, Value after) {
    objects.put(address, new Sides(before.unmarkedDeep(), after.unmarkedDeep()));
    if (address.isCurrent()) {
      keys.computeIfAbsent(address.resource(), _ -> new HashSet<>()).add(address.instance().key());
    }
  }

  /** {@code variables} are the root's, with marks on what comes from a sensitive output. */
  public Veil weave(
      Configuration configuration, LoadOptions.Early early, Map<String, Value> variables) {
    Sketch root = new Sketch(new Sketch.Ground(configuration, early, variables, this::resource));
    root.forEach(
        _ -> true, module -> module.module().resources().values().forEach(module::resource));
    objects.forEach((address, sides) -> hide(address, oldCopies(sides)));
    Set<String> names = new TreeSet<>();
    outputs.forEach((name, sides) -> {
      if (root.output(name).deepMarks().sensitive() || !oldCopies(sides).isEmpty()) {
        names.add(name);
      }
    });
    return new Veil(hidden, names);
  }

  private List<ValuePath> oldCopies(Sides sides) {
    return paths(known.markCopies(sides.before())).stream()
        .filter(path -> !Objects.equals(path.find(sides.before()), path.find(sides.after())))
        .toList();
  }

  private Value resource(Sketch module, Resource block) {
    ResourceAddress resource = new ResourceAddress(module.address(), block.name());
    Map<InstanceKey, Scope> scopes = module.instances(block.repetition());
    Map<InstanceKey, Value> instances = new HashMap<>();
    for (InstanceKey key : keys.getOrDefault(resource, Set.of())) {
      ObjectAddress address = resource.instance(key).current();
      Sides sides = requireNonNull(objects.get(address));
      // An instance that is going had the arguments of those that stay.
      hide(
          address,
          withCopies(arguments(block, scopes.getOrDefault(key, module.scope())), block, sides));
      hide(
          address,
          sensitive.getOrDefault(address.instance(), Set.of()).stream()
              .map(ValuePath.ROOT.attribute("outputs")::attribute)
              .toList());
      if (scopes.containsKey(key) || scopes.containsKey(InstanceKey.NONE)) {
        instances.put(key, new Veil(hidden, Set.of()).over(address, sides.present()));
      }
    }
    return Sketch.gather(block.repetition(), instances);
  }

  private List<ValuePath> arguments(Resource block, Scope scope) {
    if (!Sketch.marks(block.body().references(), scope).sensitive()) {
      return List.of();
    }
    Diagnostics mistakes = new Diagnostics();
    Value config =
        BodyDecoder.decode(
            block.body(),
            schemas.resource(block.provider().source(), block.name()).object(),
            scope,
            mistakes);
    if (!mistakes.hasErrors()) {
      return paths(config);
    }
    return paths(
        config.unmarked() instanceof MappingValue
            ? Values.mapChildren(
                config.unmarked(),
                each -> each.isWhollyKnown() ? each : each.withMarks(Marks.SENSITIVE))
            : config.withMarks(Marks.SENSITIVE));
  }

  /** A provider may repeat an argument in what it computes, as in an id. */
  private static List<ValuePath> withCopies(List<ValuePath> paths, Resource block, Sides sides) {
    Secrets own = new Secrets();
    Set<ValuePath> all = new LinkedHashSet<>();
    for (ValuePath path : paths) {
      List<Value> values =
          Stream.of(sides.before(), sides.after())
              .flatMap(side -> Stream.ofNullable(path.find(side)))
              .filter(value -> !value.isNull())
              .toList();
      values.forEach(value -> own.add(value.withMarks(Marks.SENSITIVE)));
      all.add(path);
      if (block.name().type().equals("terraform_data") && path.startsWith(INPUT)) {
        all.add(
            ValuePath.ROOT
                .attribute("output")
                .append(new ValuePath(path.steps().subList(1, path.steps().size()))));
      }
    }
    if (!paths.isEmpty()) {
      all.addAll(paths(own.markCopies(sides.before())));
      all.addAll(paths(own.markCopies(sides.after())));
    }
    return List.copyOf(all);
  }

  private static List<ValuePath> paths(Value value) {
    return Values.markedPaths(value).stream()
        .filter(marked -> marked.marks().sensitive())
        .map(MarkedPath::path)
        .toList();
  }

  private void hide(ObjectAddress address, List<ValuePath> paths) {
    if (!paths.isEmpty()) {
      hidden.merge(
          address,
          paths,
          (first, more) -> Stream.concat(first.stream(), more.stream()).distinct().toList());
    }
  }
}
