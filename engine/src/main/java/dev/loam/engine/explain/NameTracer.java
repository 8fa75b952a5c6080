package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.baseline.SyntaxTrees;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.values.NameMap;
import dev.loam.values.SetValue;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a reference to what it names. A named value that is what it was ends the search. */
final class NameTracer {
  /** Names that lead on for longer are not followed, so that the stack stays small. */
  private static final int DEEPEST = 150;

  private record Asked(String name, Demand demand) {}

  private final Tracer tracer;
  private final PlanIndex index;
  private final Past past;
  private final Map<Asked, Leads> traced = new HashMap<>();
  private final Map<String, EvaluationSite> sites = new HashMap<>();
  private final VariableTracer variables;
  private int depth;

  NameTracer(Tracer tracer) {
    this.tracer = tracer;
    index = tracer.index;
    past = tracer.past;
    variables = new VariableTracer(tracer, this, index, past);
  }

  void follow(EvaluationSite site, Traversal reference, Demand demand, Leads found) {
    List<String> keys = reference.steps().stream().map(SyntaxTrees::key).toList();
    if (site.element(reference.root()) instanceof EvaluationSite.Element element
        && !reference.root().equals("each")) {
      element(element, demand.under(keys), found);
      return;
    }
    Sketch module = site.module;
    Demand inner = demand.under(KeyPaths.rest(keys));
    switch (Reference.parse(reference)) {
      case Reference.ToLocal(String name)
          when module.module().locals().get(name) instanceof Local local ->
          found.addAll(local(module, local, inner));
      case Reference.ToVariable(String name)
          when module.module().variables().get(name) instanceof Variable variable ->
          found.addAll(
              module.address().isRoot()
                  ? variables.ofRoot(module, variable, inner, reference.range())
                  : variables.ofModule(module, variable, inner));
      case Reference.ToModule named
          when module.module().calls().get(named.call()) instanceof ModuleCall call ->
          outputs(module, call, inner, found);
      case Reference.ToResource named
          when module.module().resources().get(named.name()) instanceof Resource block ->
          tracer.objects.follow(
              module,
              block,
              demand.under(keys.subList(named.steps(), keys.size())),
              reference.range(),
              found);
      case Reference.ToContext(String object, String attribute) ->
          context(site, object + "." + attribute, inner, reference.range(), found);
      default -> {}
    }
  }

  private void element(EvaluationSite.Element element, Demand demand, Leads found) {
    tracer.follow(
        element.site(),
        element.collection(),
        element.was(),
        !(element.key() instanceof String key)
            ? Demand.WHOLE
            : element.onlyKey() ? Demand.presence(key) : demand.under(List.of(key)),
        found);
  }

  private void context(EvaluationSite site, String name, Demand demand, Range use, Leads found) {
    ModulePath module = site.module.address().path();
    if (name.equals("each.value")
        && site.element("each") instanceof EvaluationSite.Element each
        && !each.onlyKey()) {
      Leads leads = new Leads();
      element(each, demand, leads);
      found.addAll(leads.after("It comes from for_each", each.collection().range()));
    } else if (name.equals("path.cwd")) {
      folder(name, use, found);
    } else if (name.equals("path.module") && !module.isRoot()) {
      found.add(
          past.compare(FactNames.directory(module), Value.of(site.module.module().directory())),
          tracer.within(
              module,
              new Root(
                  Kind.EDIT,
                  "another folder for " + module,
                  index.configuration.call(module).sourceRange())));
    }
  }

  void folder(String name, Range use, Leads found) {
    found.add(
        index.plan.background().footing().folders().get(name) instanceof String folder
            ? past.compare(FactNames.folder(name), Value.of(folder))
            : Verdict.UNRECORDED,
        new Root(
            Kind.FUNCTION,
            name.equals("pathexpand")
                ? "another home folder, which pathexpand() gives"
                : "running in another folder, which "
                    + (name.contains(".") ? name : name + "()")
                    + " gives",
            use));
  }

  /** Traces something once for all its readers. */
  Leads once(String name, Demand demand, Supplier<Leads> work) {
    Asked asked = new Asked(name, demand);
    if (traced.get(asked) instanceof Leads known) {
      return known;
    }
    if (depth == DEEPEST) {
      return Leads.of(Answer.possible(Kind.UNKNOWN, "whatever " + name + " is made from", null));
    }
    depth++;
    try {
      Leads leads = work.get();
      traced.put(asked, leads);
      return leads;
    } finally {
      depth--;
    }
  }

  private EvaluationSite site(Sketch module, String owner) {
    return sites.computeIfAbsent(
        module.address().qualify(owner),
        _ ->
            new EvaluationSite(
                module, module.scope(), edit(module.address().path().qualify(owner)), Map.of()));
  }

  static Root edit(String owner) {
    return new Root(Kind.EDIT, "an edit to " + owner, null);
  }

  /**
   * Inside one instance of a block. {@code owner} is the block's name in its module, and {@code
   * fact} that of its repetition in a baseline.
   */
  EvaluationSite instance(
      Sketch module, Repetition repetition, InstanceKey key, String owner, String fact, Root edit) {
    Map<String, EvaluationSite.Element> each = Map.of();
    if (repetition instanceof Repetition.ForEach(Expression collection)) {
      EvaluationSite outer = repeating(module, repetition, owner);
      each =
          Map.of(
              "each",
              new EvaluationSite.Element(
                  outer,
                  collection,
                  past.text(fact),
                  KeyPaths.key(key.value()),
                  outer.value(collection) instanceof SetValue));
    }
    return new EvaluationSite(module, index.planned.scope(module, repetition, key), edit, each);
  }

  private EvaluationSite repeating(Sketch module, Repetition repetition, String owner) {
    return sites.computeIfAbsent(
        module.address().qualify(owner) + " repeated",
        _ ->
            new EvaluationSite(
                module,
                module.scope(),
                edit(keyword(repetition) + " of " + module.address().path().qualify(owner)),
                Map.of()));
  }

  static String keyword(Repetition repetition) {
    return switch (repetition) {
      case Repetition.Count _ -> "count";
      case Repetition.ForEach _ -> "for_each";
      case Repetition.Enabled _ -> "enabled";
      case Repetition.Single _ -> "count or for_each";
    };
  }

  /** Why a block has the instance with this key or, without one, the instances that it has. */
  Leads instances(
      Sketch module,
      Repetition repetition,
      Range header,
      String owner,
      String fact,
      @Nullable String key) {
    if (repetition instanceof Repetition.Single && !past.isKnown()) {
      return new Leads();
    }
    Demand demand =
        !(repetition instanceof Repetition.ForEach)
            ? Demand.WHOLE
            : key == null ? Demand.KEYS : Demand.presence(key);
    return once(
        module.address().qualify(owner) + "'s instances",
        demand,
        () -> {
          Leads leads =
              tracer.trace(
                  repeating(module, repetition, owner),
                  index.texts.of(repetition, header),
                  fact,
                  demand);
          leads.dropUnknowns();
          return leads;
        });
  }

  Leads instances(Sketch caller, ModuleCall call, @Nullable String key) {
    return instances(
        caller,
        call.repetition(),
        call.range(),
        "module." + call.name(),
        FactNames.repetition(caller.address().path().child(call.name()).qualify("")),
        key);
  }

  Verdict compare(Sketch module, String kind, String name, Demand demand, Range range) {
    Traversal reference =
        new Traversal(kind, range, List.of(new Traversal.AttributeStep(name, range)), range);
    String fact = FactNames.value(module.address().qualify(kind + "." + name));
    return !past.has(fact)
        ? Verdict.UNRECORDED
        : past.compare(
            fact,
            kind.equals("output")
                ? module.output(name)
                : requireNonNull(module.scope().resolve(reference)).value(),
            demand.path(),
            demand.depth());
  }

  /** The place of as much of the path as is written out. */
  Range place(Expression whole, Demand demand) {
    Expression expression = whole;
    for (String key : demand.path()) {
      if (!(index.texts.trees().items(expression) instanceof NameMap<Expression> items
          && items.get(key) instanceof Expression item)) {
        break;
      }
      expression = item;
    }
    return expression.range();
  }

  private Leads local(Sketch module, Local local, Demand demand) {
    String name = module.address().qualify("local." + local.name());
    return once(
        name,
        demand,
        () ->
            compare(module, "local", local.name(), demand, local.range()) == Verdict.SAME
                ? new Leads()
                : tracer
                    .trace(
                        site(module, "local." + local.name()),
                        local.expression(),
                        FactNames.text(new Node.LocalValue(module.address().path(), local.name())),
                        demand)
                    .after("It comes from " + name, place(local.expression(), demand)));
  }

  Leads output(Sketch module, Output output, Demand demand) {
    ModuleInstance at = module.address();
    String name = at.qualify("output." + output.name());
    return once(
        name,
        demand,
        () ->
            compare(module, "output", output.name(), demand, output.range()) == Verdict.SAME
                ? new Leads()
                : tracer
                    .trace(
                        site(module, "output." + output.name()),
                        index.texts.of(output),
                        FactNames.text(new Node.Result(at.path(), output.name())),
                        demand)
                    .after(
                        "It comes from " + (at.isRoot() ? name : at.qualify(output.name())),
                        place(output.expression(), demand)));
  }

  private void outputs(Sketch caller, ModuleCall call, Demand demand, Leads found) {
    boolean keyed = call.repetition().hasKeys();
    String key = keyed ? demand.first() : null;
    Map<InstanceKey, Sketch> all = caller.called(call.name());
    Collection<Sketch> children =
        key == null
            ? all.values()
            : Stream.of(ObjectTracer.key(call.repetition(), key), InstanceKey.NONE)
                .filter(all::containsKey)
                .map(each -> requireNonNull(all.get(each)))
                .toList();
    if (!(call.repetition() instanceof Repetition.Single)
        && (key == null || children.isEmpty() || demand.inner().isMet())) {
      found.addAll(instances(caller, call, key));
    }
    Demand each = keyed ? demand.inner() : demand;
    for (Sketch child : each.inner().isMet() ? List.<Sketch>of() : children) {
      for (Output output :
          each.first() instanceof String name
              ? Stream.ofNullable(child.module().outputs().get(name)).toList()
              : child.module().outputs().values()) {
        found.addAll(output(child, output, each.inner()));
      }
    }
  }
}
