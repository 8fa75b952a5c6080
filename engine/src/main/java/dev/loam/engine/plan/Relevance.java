package dev.loam.engine.plan;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Phase;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.plan.ResourceChange;
import dev.loam.values.NameMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the resource attributes that the planned changes are computed from. */
final class Relevance {
  private record Visit(Node node, ModuleInstance module) {}

  private final Phase phase;
  private final Set<Visit> visited = new HashSet<>();
  private final Deque<Visit> open = new ArrayDeque<>();
  private final Set<RelevantAttribute> found = new LinkedHashSet<>();

  private Relevance(Phase phase) {
    this.phase = phase;
  }

  static List<RelevantAttribute> of(
      Phase phase, List<ResourceChange> changes, NameMap<OutputChange> outputs) {
    Relevance relevance = new Relevance(phase);
    changes.stream()
        .filter(change -> change.action() != Action.NO_OP)
        .forEach(change ->
            relevance.visit(
                new Node.Block(change.address().resource().config()),
                change.address().resource().module()));
    outputs.forEach((name, output) -> {
      if (output.action() != Action.NO_OP) {
        relevance.visit(new Node.Result(ModulePath.ROOT, name), ModuleInstance.ROOT);
      }
    });
    while (!relevance.open.isEmpty()) {
      relevance.follow(relevance.open.remove());
    }
    return List.copyOf(relevance.found);
  }

  private void visit(Node node, ModuleInstance module) {
    if (visited.add(new Visit(node, module))) {
      open.add(new Visit(node, module));
    }
  }

  private void follow(Visit visit) {
    for (Edge edge : phase.graph().edges(visit.node())) {
      if (edge.kind() != Edge.Kind.REFERENCE || edge.reference() == null) {
        continue;
      }
      Reference reference = Reference.parse(edge.reference());
      // The module that the reference is written in: a variable's argument stands in its caller.
      int depth =
          edge.target().module().calls().size() - (reference instanceof Reference.ToModule ? 1 : 0);
      if (depth > visit.module().steps().size()) {
        continue;
      }
      ModuleInstance module = new ModuleInstance(visit.module().steps().subList(0, depth));
      switch (reference) {
        case Reference.ToResource resource -> {
          List<Traversal.Step> steps = edge.reference().steps();
          found.add(
              new RelevantAttribute(
                  new ResourceAddress(module, resource.name())
                      .instance(requireNonNullElse(resource.key(), InstanceKey.NONE)),
                  Reference.path(
                      steps.subList(
                          resource.steps() + (resource.key() == null ? 0 : 1), steps.size()))));
        }
        case Reference.ToModule call -> followOutputs(module, call);
        default -> visit(edge.target(), module);
      }
    }
  }

  private void followOutputs(ModuleInstance caller, Reference.ToModule call) {
    Frame frame = phase.root().find(caller);
    for (Frame child : frame == null ? List.<Frame>of() : frame.children(call.call(), call.key())) {
      child.module().outputs().keySet().stream()
          .filter(name -> call.output() == null || call.output().equals(name))
          .forEach(name -> visit(new Node.Result(child.module().path(), name), child.address()));
    }
  }
}
