package dev.loam.engine.baseline;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.Reference;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Local;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.values.NameMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds all that flows into a secret, by following references back from whatever is concealed.
 * Marks only flow forwards, so a password in a plain local or variable has none.
 */
final class Withholding {
  /** A path is cut at this length, which withholds more. */
  private static final int LONGEST_PATH = 6;

  /**
   * The part at {@code path} of an expression is secret. {@code each} gives {@code each.value}
   * there.
   */
  private record Flow(
      ModulePath module, @Nullable Expression each, Expression expression, List<String> path) {}

  private final Configuration configuration;
  private final BlockTexts texts;
  private final SyntaxTrees trees;
  private final Map<Node, Set<List<String>>> values = new HashMap<>();
  private final Set<Expression> expressions = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Flow> open = new ArrayDeque<>();
  private final Set<Node> derived = new HashSet<>();

  /** {@code hidden} names the root variables that hold secrets without being marked. */
  Withholding(
      Configuration configuration, ReferenceGraph graph, BlockTexts texts, Set<String> hidden) {
    this.configuration = configuration;
    this.texts = texts;
    trees = texts.trees();
    configuration.modules().values().forEach(module -> seed(module));
    hidden.forEach(name -> note(new Node.Input(ModulePath.ROOT, name), List.of()));
    while (open.poll() instanceof Flow flow) {
      follow(flow);
    }
    if (!values.isEmpty()) {
      derived.addAll(graph.dependents(values.keySet()));
    }
  }

  SecretParts parts(Node node) {
    return values.get(node) instanceof Set<List<String>> paths
        ? new SecretParts(paths)
        : SecretParts.NONE;
  }

  /** Whether all of a bare expression's value flows into a secret. */
  boolean covers(Expression expression) {
    return expressions.contains(expression);
  }

  /** Whether the node's value may be made from one that is withheld, and so give it away. */
  boolean isDerived(Node node) {
    return derived.contains(node);
  }

  private void seed(ModuleConfig module) {
    ModulePath path = module.path();
    module.locals().values().forEach(local -> search(path, null, local.expression()));
    module.outputs().values().forEach(output -> search(path, null, texts.of(output)));
    module.providers().stream()
        .filter(block -> block.hasSettings())
        .forEach(block -> search(path, block.forEach(), texts.of(block)));
    module.encryption().forEach(block -> whole(path, null, block.body()));
    if (module.backend() instanceof BackendBlock backend) {
      whole(path, null, backend.body());
    }
    if (!path.isRoot()) {
      Repetition repetition = configuration.call(path).repetition();
      repetition.expressions().forEach(expression -> search(path.parent(), null, expression));
      search(path.parent(), each(repetition), texts.of(path));
    }
    for (Resource block : module.resources().values()) {
      if (block.name().mode() != ResourceMode.LIST) {
        block.repetition().expressions().forEach(expression -> search(path, null, expression));
        search(path, each(block.repetition()), texts.of(block));
        block
            .provisioners()
            .forEach(provisioner ->
                provisioner
                    .connections()
                    .forEach(body -> whole(path, each(block.repetition()), body)));
      }
    }
  }

  private static @Nullable Expression each(Repetition repetition) {
    return repetition instanceof Repetition.ForEach(Expression expression) ? expression : null;
  }

  private void whole(ModulePath module, @Nullable Expression each, Body body) {
    body.references()
        .forEach(reference ->
            open.add(new Flow(module, each, new Expression.Reference(reference), List.of())));
  }

  /**
   * Looks for what is concealed. A loop's names stand for its collection, which is then withheld if
   * they are.
   */
  private void search(ModulePath module, @Nullable Expression each, Expression written) {
    Expression expression = trees.bare(written);
    if (SyntaxTrees.conceals(expression)) {
      open.add(new Flow(module, each, expression, List.of()));
      return;
    }
    int before = open.size();
    trees.children(expression).forEach(child -> search(module, each, child));
    if (expression instanceof Expression.For loop && open.size() > before) {
      open.add(new Flow(module, each, loop.collection(), List.of()));
    }
  }

  private void follow(Flow flow) {
    Expression expression = trees.bare(flow.expression());
    List<String> path = flow.path();
    if (expression instanceof Expression.Reference(Traversal traversal)) {
      reference(flow, traversal, path);
    } else if (expression instanceof Expression.Access access) {
      List<String> keys = new ArrayList<>();
      for (Accessor accessor : access.accessors()) {
        keys.add(accessor instanceof Traversal.Step step ? SyntaxTrees.key(step) : SecretParts.ANY);
        if (accessor instanceof Accessor.Splat) {
          // A splat also takes a single object.
          keys.removeLast();
          path = List.of();
          break;
        }
      }
      open.add(new Flow(flow.module(), flow.each(), access.source(), KeyPaths.join(keys, path)));
    } else if (!path.isEmpty() && trees.items(expression) instanceof NameMap<Expression> items) {
      String wanted = path.getFirst();
      items.forEach((key, item) -> {
        if (wanted.equals(key) || wanted.equals(SecretParts.ANY)) {
          open.add(new Flow(flow.module(), flow.each(), item, KeyPaths.rest(flow.path())));
        }
      });
    } else {
      // One folder's expressions serve every call of it, so this is not skipped where it is known.
      expressions.add(expression);
      List<Expression> children = trees.children(expression);
      for (Expression child :
          expression instanceof Expression.Conditional ? children.subList(1, 3) : children) {
        open.add(new Flow(flow.module(), flow.each(), child, List.of()));
      }
    }
  }

  private void reference(Flow flow, Traversal traversal, List<String> rest) {
    ModulePath at = flow.module();
    ModuleConfig module = configuration.module(at);
    List<String> keys =
        KeyPaths.join(traversal.steps().stream().map(SyntaxTrees::key).toList(), rest);
    List<String> path = KeyPaths.rest(keys);
    switch (Reference.parse(traversal)) {
      case Reference.ToLocal(String name) when module.locals().get(name) instanceof Local local -> {
        if (note(new Node.LocalValue(at, name), path)) {
          open.add(new Flow(at, null, local.expression(), cut(path)));
        }
      }
      case Reference.ToVariable(String name) -> {
        if (note(new Node.Input(at, name), path) && !at.isRoot()) {
          open.add(
              new Flow(
                  at.parent(),
                  each(configuration.call(at).repetition()),
                  texts.of(at),
                  KeyPaths.join(List.of(name), cut(path))));
        }
      }
      case Reference.ToModule named
          when module.calls().get(named.call()) instanceof ModuleCall call -> {
        List<String> inner = call.repetition().hasKeys() ? KeyPaths.rest(path) : path;
        ModulePath child = at.child(call.name());
        configuration
            .module(child)
            .outputs()
            .forEach((name, output) -> {
              if (names(inner, name) && note(new Node.Result(child, name), KeyPaths.rest(inner))) {
                open.add(new Flow(child, null, output.expression(), cut(KeyPaths.rest(inner))));
              }
            });
      }
      case Reference.ToResource named
          when module.resources().get(named.name()) instanceof Resource block -> {
        List<String> inner =
            keys.subList(
                Math.min(keys.size(), named.steps() + (block.repetition().hasKeys() ? 1 : 0)),
                keys.size());
        if (note(new Node.Block(new ConfigResource(at, named.name())), inner)) {
          // An argument is read back under its own name, but for the input of terraform_data.
          boolean passed = block.name().type().equals("terraform_data") && names(inner, "output");
          open.add(
              new Flow(
                  at,
                  each(block.repetition()),
                  texts.of(block),
                  passed
                      ? KeyPaths.join(List.of("input"), cut(KeyPaths.rest(inner)))
                      : cut(inner)));
          if (passed) {
            note(
                new Node.Block(new ConfigResource(at, named.name())),
                KeyPaths.join(List.of("input"), KeyPaths.rest(inner)));
          }
        }
      }
      case Reference.ToContext(String object, String attribute)
          when object.equals("each")
              && attribute.equals("value")
              && flow.each() instanceof Expression each ->
          open.add(new Flow(at, null, each, KeyPaths.join(List.of(SecretParts.ANY), path)));
      default -> {}
    }
  }

  private static boolean names(List<String> path, String key) {
    return path.isEmpty() || path.getFirst().equals(key) || path.getFirst().equals(SecretParts.ANY);
  }

  private static List<String> cut(List<String> path) {
    return path.subList(0, Math.min(path.size(), LONGEST_PATH));
  }

  private boolean note(Node node, List<String> path) {
    return values.computeIfAbsent(node, _ -> new HashSet<>()).add(List.copyOf(cut(path)));
  }
}
