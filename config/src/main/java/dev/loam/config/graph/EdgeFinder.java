package dev.loam.config.graph;

import dev.loam.config.tree.ActionTrigger;
import dev.loam.config.tree.Condition;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Import;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.ProviderKey;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the edges of one module's nodes from its text. */
final class EdgeFinder {
  private final ModuleConfig module;
  private final ModulePath path;
  private final ReferenceResolver resolver;
  private final Diagnostics diagnostics;
  private final Map<Node, List<Edge>> edges;

  EdgeFinder(
      Configuration configuration,
      ModuleConfig module,
      Map<Node, List<Edge>> edges,
      Diagnostics diagnostics) {
    this.module = module;
    this.path = module.path();
    this.resolver = new ReferenceResolver(configuration, module, diagnostics);
    this.edges = edges;
    this.diagnostics = diagnostics;
  }

  void find() {
    module.variables().values().forEach(this::variable);
    module
        .locals()
        .values()
        .forEach(local ->
            refer(
                member(new Node.LocalValue(path, local.name()), local.range()),
                local.expression(),
                Place.MODULE));
    module.providers().forEach(this::provider);
    module.resources().values().forEach(this::resource);
    module.imports().forEach(this::importBlock);
    module.calls().values().forEach(this::call);
    module.outputs().values().forEach(this::output);
    module
        .checks()
        .values()
        .forEach(check ->
            refer(
                check.data() == null
                    ? member(new Node.Check(path, check.name()), check.range())
                    : declare(new Node.Check(path, check.name()), check.range()),
                references(check.assertions()),
                new Place(false, false, false, check.name())));
  }

  private void provider(ProviderBlock block) {
    Node node = declare(new Node.ProviderSetup(block.address()), block.range());
    if (block.forEach() != null) {
      refer(node, block.forEach(), Place.MODULE);
    }
    refer(node, block.body().references(), new Place(false, block.forEach() != null, false, null));
  }

  private void variable(Variable variable) {
    Node node = member(new Node.Input(path, variable.name()), variable.range());
    refer(node, references(variable.validations()), Place.MODULE);
    dropSelfReferences(node, 0);
  }

  private void output(Output output) {
    Node node = member(new Node.Result(path, output.name()), output.range());
    refer(node, output.expression(), Place.MODULE);
    refer(node, references(output.preconditions()), Place.MODULE);
    dependOn(node, output.dependsOn());
  }

  private void call(ModuleCall call) {
    ModulePath child = path.child(call.name());
    Node node = declare(new Node.Call(child), call.range());
    call.repetition().expressions().forEach(expression -> refer(node, expression, Place.MODULE));
    call.providerKeys().forEach(key -> refer(node, key, Place.inside(call.repetition())));
    dependOn(node, call.dependsOn());
    call.arguments()
        .forEach((name, argument) ->
            refer(
                new Node.Input(child, name),
                argument.expression(),
                Place.inside(call.repetition())));
    structure(member(new Node.Completion(child), call.range()), node, call.range());
  }

  private void resource(Resource resource) {
    Node node = new Node.Block(new ConfigResource(path, resource.name()));
    // Nothing waits for a check's data source, which is read last.
    if (resource.check() == null) {
      member(node, resource.range());
    } else {
      declare(node, resource.range());
    }
    Place place = Place.inside(resource.repetition());
    Lifecycle lifecycle = resource.lifecycle();
    structure(node, new Node.ProviderSetup(resource.provider()), resource.range());
    resource
        .repetition()
        .expressions()
        .forEach(expression -> refer(node, expression, Place.MODULE));
    if (resource.providerKey() instanceof ProviderKey key && key.call() == null) {
      refer(node, key.expression(), place);
    }
    if (lifecycle.preventDestroy() != null) {
      refer(node, lifecycle.preventDestroy(), Place.MODULE);
    }
    dependOn(node, resource.dependsOn());
    refer(node, resource.body().references(), place);
    refer(node, references(lifecycle.preconditions()), place);
    lifecycle.replaceTriggeredBy().forEach(trigger -> trigger(node, trigger, place));

    // What runs once the object exists may name it by its address as well as by "self".
    int before = edgesOf(node).size();
    refer(node, references(lifecycle.postconditions()), place.withSelf());
    for (ProvisionerBlock provisioner : resource.provisioners()) {
      refer(node, provisioner.body().references(), place.withSelf());
      provisioner
          .connections()
          .forEach(connection -> refer(node, connection.references(), place.withSelf()));
    }
    dropSelfReferences(node, before);
    if (resource.listing() instanceof Resource.Listing listing) {
      Stream.of(listing.limit(), listing.includeResource())
          .filter(Objects::nonNull)
          .forEach(argument -> refer(node, argument, place));
    }
    lifecycle.actionTriggers().forEach(trigger -> actions(resource, trigger, place));
  }

  /**
   * An action that comes after its resource may read it. One that may come before is waited for.
   */
  private void actions(Resource resource, ActionTrigger trigger, Place place) {
    ConfigResource address = new ConfigResource(path, resource.name());
    Node node = member(new Node.Triggering(address), trigger.range());
    structure(node, new Node.Block(address), trigger.range());
    int first = edgesOf(node).size();
    if (trigger.condition() != null) {
      refer(node, trigger.condition(), place);
    }
    for (ActionTrigger.Entry entry : trigger.actions()) {
      if (entry.key() != null) {
        refer(node, entry.key(), place);
      }
      if (resolver.action(entry) instanceof Node action) {
        edgesOf(node).add(new Edge(action, Edge.Kind.TRIGGER, null, entry.range()));
      }
    }
    if (trigger.mayComeBefore()) {
      edgesOf(new Node.Block(address)).addAll(edgesOf(node).subList(first, edgesOf(node).size()));
    }
  }

  private void trigger(Node node, Lifecycle.Trigger trigger, Place place) {
    if (trigger.key() != null) {
      refer(node, trigger.key(), place);
    }
    Range range = trigger.range();
    List<Traversal.Step> steps = new ArrayList<>();
    steps.add(new Traversal.AttributeStep(trigger.resource().name(), range));
    if (trigger.key() instanceof Expression.Literal(Value key, _)) {
      steps.add(new Traversal.IndexStep(key, range));
    }
    refer(node, List.of(new Traversal(trigger.resource().type(), range, steps, range)), place);
  }

  private void importBlock(Import block) {
    Node node = new Node.Block(block.resource());
    structure(node, new Node.ProviderSetup(block.provider()), block.range());
    for (Expression expression : block.expressions()) {
      Place place =
          new Place(
              false, block.forEach() != null && !expression.equals(block.forEach()), false, null);
      Expressions.references(expression)
          .forEach(traversal -> link(node, traversal, place, Edge.Kind.IMPORT));
    }
  }

  /** Declares a node that its module's completion waits for. */
  private Node member(Node node, Range range) {
    if (!path.isRoot()) {
      structure(new Node.Completion(path), node, range);
    }
    return declare(node, range);
  }

  private Node declare(Node node, Range range) {
    edgesOf(node);
    if (!path.isRoot()) {
      structure(node, new Node.Call(path), range);
    }
    return node;
  }

  private void structure(Node node, Node target, Range range) {
    edgesOf(node).add(new Edge(target, Edge.Kind.STRUCTURE, null, range));
  }

  private void dependOn(Node node, List<Traversal> traversals) {
    for (Traversal traversal : traversals) {
      if (Reference.parse(traversal) instanceof Reference.ToResource resource
          && traversal.steps().size() > resource.steps() + (resource.key() == null ? 0 : 1)) {
        diagnostics.error(
            "Invalid depends_on entry",
            "depends_on takes whole objects. Leave the attribute out: " + resource.name() + ".",
            traversal.range());
      }
      link(node, traversal, Place.MODULE, Edge.Kind.DEPENDS_ON);
    }
  }

  private void refer(Node node, Expression expression, Place place) {
    refer(node, Expressions.references(expression), place);
  }

  private void refer(Node node, List<Traversal> traversals, Place place) {
    traversals.forEach(traversal -> link(node, traversal, place, Edge.Kind.REFERENCE));
  }

  private void link(Node node, Traversal traversal, Place place, Edge.Kind kind) {
    Node target = resolver.resolve(traversal, place);
    if (target != null) {
      edgesOf(node).add(new Edge(target, kind, traversal, traversal.range()));
    }
  }

  private void dropSelfReferences(Node node, int from) {
    List<Edge> all = edgesOf(node);
    all.subList(from, all.size()).removeIf(edge -> edge.target().equals(node));
  }

  private List<Edge> edgesOf(Node node) {
    return edges.computeIfAbsent(node, _ -> new ArrayList<>());
  }

  private static List<Traversal> references(List<Condition> conditions) {
    return conditions.stream()
        .flatMap(condition -> Stream.of(condition.test(), condition.message()))
        .flatMap(expression -> Expressions.references(expression).stream())
        .toList();
  }
}
