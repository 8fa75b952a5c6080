package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.Variable;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.List;

/**
 * Says why a variable has another value: by its argument, its default, its type or the way it was
 * set.
 */
record VariableTracer(Tracer tracer, NameTracer names, PlanIndex index, Past past) {
  Leads ofModule(Sketch module, Variable variable, Demand demand) {
    ModuleInstance at = module.address();
    String name = at.qualify("var." + variable.name());
    return names.once(
        name,
        demand,
        () -> {
          Verdict verdict = names.compare(module, "var", variable.name(), demand, variable.range());
          if (verdict == Verdict.SAME) {
            return new Leads();
          }
          ModuleCall call = index.configuration.call(at.path());
          Node.Input node = new Node.Input(at.path(), variable.name());
          EvaluationSite site =
              names.instance(
                  requireNonNull(index.planned.module(at.parent())),
                  call.repetition(),
                  at.steps().getLast().key(),
                  "module." + call.name(),
                  FactNames.repetition(at.path().qualify("")),
                  NameTracer.edit(variable.name() + " of " + at.path()));
          Attribute argument = call.arguments().get(variable.name());
          // The members of a set are not where they were in the list that it was made from.
          boolean rearranged = holdsSet(variable.type().type());
          Leads leads =
              tracer.trace(
                  site,
                  index.texts.of(at.path()),
                  FactNames.text(at.path().qualify("")),
                  (rearranged ? Demand.WHOLE : demand).under(List.of(variable.name())));
          if (argument == null
              || (!variable.nullable() && site.value(argument.expression()).isNull())) {
            leads.add(
                fallback(node, variable, demand),
                tracer.within(
                    at.path(),
                    new Root(Kind.EDIT, "an edit to the default of " + node, variable.range())));
          }
          if (verdict == Verdict.CHANGED && leads.isEmpty()) {
            leads.add(
                verdict,
                tracer.within(
                    at.path(),
                    new Root(Kind.EDIT, "an edit to the type of " + node, variable.range())));
          }
          return leads.after(
              "It comes from " + name,
              argument == null ? variable.range() : names.place(argument.expression(), demand));
        });
  }

  private static boolean holdsSet(Type type) {
    return switch (type) {
      case Type.SetType _ -> true;
      case Type.CollectionType collection -> holdsSet(collection.element());
      case Type.ObjectType object ->
          object.attributes().values().stream().anyMatch(VariableTracer::holdsSet);
      case Type.TupleType tuple -> tuple.elements().stream().anyMatch(VariableTracer::holdsSet);
      default -> false;
    };
  }

  private Verdict fallback(Node.Input node, Variable variable, Demand demand) {
    return past.compare(
        FactNames.fallback(node),
        requireNonNullElse(variable.defaultValue(), Value.NULL),
        demand.path(),
        demand.depth());
  }

  Leads ofRoot(Sketch root, Variable variable, Demand demand, Range use) {
    Node.Input node = new Node.Input(ModulePath.ROOT, variable.name());
    Leads leads = new Leads();
    Verdict verdict = names.compare(root, "var", variable.name(), demand, variable.range());
    if (verdict == Verdict.SAME) {
      return leads;
    }
    List<OtherRoots.Upstream> upstreams = index.others.ofVariable(variable.name());
    upstreams.forEach(upstream ->
        Crossing.follow(
                upstream,
                upstream.output() instanceof String output
                    ? Demand.WHOLE.under(List.of(output))
                    : Demand.WHOLE,
                use)
            .forEach(leads::add));
    if (leads.isSure()) {
      return leads;
    }
    String origin = index.plan.background().origins().get(variable.name());
    if (verdict == Verdict.CHANGED
        && origin == null
        && fallback(node, variable, demand) == Verdict.CHANGED) {
      leads.add(
          verdict, new Root(Kind.EDIT, "an edit to the default of " + node, variable.range()));
    } else if (verdict == Verdict.CHANGED
        && index.plan.variables().get(variable.name()) instanceof Value given
        && past.compare(FactNames.given(node), given) == Verdict.SAME) {
      leads.add(verdict, new Root(Kind.EDIT, "an edit to the type of " + node, variable.range()));
    } else {
      leads.add(
          verdict,
          new Root(
              Kind.VARIABLE,
              node
                  + (origin == null
                      ? ", left at its default"
                      : upstreams.isEmpty()
                          ? ", set " + origin
                          : ", which takes an output of the root " + upstreams.getFirst().root()),
              variable.range()));
    }
    return leads;
  }
}
