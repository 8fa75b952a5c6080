package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Reference;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Subjects;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the resource attributes that the planned changes are computed from, however indirectly. */
final class Relevance {
  /** Part of a module instance's text: an expression, a body, or one argument of a resource. */
  private record Visit(ModuleInstance module, Object part) {}

  /** {@code owner} is the resource whose body has the references, if one does. */
  private record Pending(
      ModuleInstance module, @Nullable Resource owner, List<Traversal> references) {}

  private final Configuration configuration;
  private final Subjects subjects;
  private final Set<Visit> visited = new HashSet<>();
  private final Deque<Pending> open = new ArrayDeque<>();
  private final Set<RelevantAttribute> found = new LinkedHashSet<>();

  Relevance(Configuration configuration, Subjects subjects) {
    this.configuration = configuration;
    this.subjects = subjects;
  }

  void changed(ResourceAddress resource) {
    resource(resource, null);
  }

  void changed(NameMap<OutputChange> outputs) {
    configuration
        .root()
        .outputs()
        .forEach((name, output) -> {
          if (outputs.get(name) instanceof OutputChange change && change.action() != Action.NO_OP) {
            expression(ModuleInstance.ROOT, output.expression());
          }
        });
  }

  /** Other modules' outputs are not stored, so each that could be, and is not null, has changed. */
  void moduleOutputs(Frames frames) {
    for (ModuleConfig module : configuration.modules().values()) {
      for (Frame frame : module.path().isRoot() ? List.<Frame>of() : frames.of(module.path())) {
        module
            .outputs()
            .forEach((name, output) -> {
              if (!output.ephemeral()
                  && frame.output(name) instanceof Value value
                  && !value.isNull()) {
                expression(frame.address(), output.expression());
              }
            });
      }
    }
  }

  List<RelevantAttribute> attributes() {
    while (open.poll() instanceof Pending next) {
      next.references().forEach(reference -> follow(next.module(), next.owner(), reference));
    }
    return List.copyOf(found);
  }

  private void visit(
      ModuleInstance module,
      @Nullable Resource owner,
      Object part,
      Supplier<List<Traversal>> references) {
    if (visited.add(new Visit(module, part))) {
      open.add(new Pending(module, owner, references.get()));
    }
  }

  private void expression(ModuleInstance module, Expression expression) {
    visit(module, null, expression.range(), () -> Expressions.references(expression));
  }

  /** Follows one argument of a resource or, with none named, all of them. */
  private void resource(ResourceAddress address, @Nullable String argument) {
    Resource block = configuration.resource(address.config());
    if (block == null) {
      return;
    }
    if (argument == null) {
      visit(address.module(), block, address.name(), block.body()::references);
      return;
    }
    visit(
        address.module(),
        block,
        List.of(address.name(), argument),
        () -> {
          Body rest =
              block
                  .body()
                  .partialContent(
                      BodySchema.builder().optional(argument).block(argument).build(),
                      new Diagnostics())
                  .remaining();
          Set<Range> others =
              rest.references().stream().map(Traversal::range).collect(Collectors.toSet());
          return block.body().references().stream()
              .filter(reference -> !others.contains(reference.range()))
              .toList();
        });
  }

  private void follow(ModuleInstance module, @Nullable Resource owner, Traversal traversal) {
    ModuleConfig config = configuration.module(module.path());
    switch (Reference.parse(traversal)) {
      case Reference.ToLocal(String name) ->
          expression(module, requireNonNull(config.locals().get(name)).expression());
      case Reference.ToVariable(String name) -> {
        if (!module.isRoot()
            && configuration.call(module.path()).arguments().get(name)
                instanceof Attribute argument) {
          expression(module.parent(), argument.expression());
        }
      }
      case Reference.ToModule call -> {
        ModuleInstance child =
            module.child(call.call(), requireNonNullElse(call.key(), InstanceKey.NONE));
        configuration.module(child.path()).outputs().values().stream()
            .filter(output -> call.output() == null || output.name().equals(call.output()))
            .forEach(output -> expression(child, output.expression()));
      }
      case Reference.ToResource named -> {
        ResourceAddress address = new ResourceAddress(module, named.name());
        ValuePath path =
            typedPart(
                requireNonNull(config.resources().get(named.name())),
                Reference.path(
                    traversal
                        .steps()
                        .subList(
                            named.steps() + (named.key() == null ? 0 : 1),
                            traversal.steps().size())));
        found.add(
            new RelevantAttribute(
                address.instance(requireNonNullElse(named.key(), InstanceKey.NONE)), path));
        resource(
            address,
            !path.isRoot()
                    && path.steps().getFirst() instanceof ValuePath.Attribute(String argument)
                ? argument
                : null);
      }
      case Reference.ToContext(String object, String _)
          when owner != null && (object.equals("count") || object.equals("each")) ->
          owner.repetition().expressions().forEach(expression -> expression(module, expression));
      case Reference.ToContext _, Reference.ToSelf _, Reference.Malformed _ -> {}
    }
  }

  /** A path ends at an attribute of no fixed type. */
  private ValuePath typedPart(Resource block, ValuePath path) {
    return path.steps().size() > 1
            && path.steps().getFirst() instanceof ValuePath.Attribute(String name)
            && subjects.schemaOf(block).object().attributes().get(name)
                instanceof AttributeSchema attribute
            && attribute.type() == Type.ANY
        ? ValuePath.ROOT.attribute(name)
        : path;
  }
}
