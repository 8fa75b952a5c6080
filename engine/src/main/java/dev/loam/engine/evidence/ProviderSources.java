package dev.loam.engine.evidence;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.values.NameMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Says what feeds each provider configuration. It never looks at a value: any may be a credential.
 */
public final class ProviderSources {
  private final Configuration configuration;
  private final ReferenceGraph graph;
  private final Map<ProviderAddress, List<String>> known = new ConcurrentHashMap<>();
  private final NameMap<InputValue> inputs;

  public ProviderSources(
      Configuration configuration, ReferenceGraph graph, NameMap<InputValue> inputs) {
    this.inputs = inputs;
    this.configuration = configuration;
    this.graph = graph;
  }

  /** Where a root variable was set, in words that can follow "set". */
  public static String origin(InputValue input) {
    return input.range() instanceof Range range
            && input.origin().equals("in " + range.file().name())
        ? "in " + range
        : input.origin();
  }

  public Evidence evidence(ProviderAddress address, List<Evidence.Argument> arguments) {
    String place =
        configuration.provider(address) instanceof ProviderBlock block
            ? " (" + block.range() + ")"
            : " (no provider block)";
    return new Evidence(
        arguments, address + place, known.computeIfAbsent(address.configuration(), this::sources));
  }

  private List<String> sources(ProviderAddress address) {
    Set<String> sentences = new LinkedHashSet<>();
    for (Edge use : graph.edges(new Node.ProviderSetup(address))) {
      if (use.kind() != Edge.Kind.REFERENCE) {
        continue;
      }
      Set<Node> seen = new HashSet<>(List.of(use.target()));
      Deque<Node> open = new ArrayDeque<>(seen);
      while (!open.isEmpty()) {
        Node node = open.remove();
        if (describe(node) instanceof String source) {
          sentences.add(source + ", is used at " + use.range());
        } else {
          graph.edges(node).stream()
              .filter(edge -> leadsToValue(node, edge))
              .map(Edge::target)
              .filter(seen::add)
              .forEach(open::add);
        }
      }
    }
    return List.copyOf(sentences);
  }

  private static boolean leadsToValue(Node node, Edge edge) {
    return node instanceof Node.Completion
        ? edge.target() instanceof Node.Result
        : edge.kind() == Edge.Kind.REFERENCE;
  }

  /** Null for a node that only passes values on. */
  private @Nullable String describe(Node node) {
    if (node instanceof Node.Block(ConfigResource address)
        && configuration.resource(address) instanceof Resource block) {
      return node + ", declared at " + block.range();
    }
    if (!(node instanceof Node.Input(ModulePath module, String name))) {
      return null;
    }
    if (module.isRoot() && inputs.get(name) instanceof InputValue input) {
      return node + ", set " + origin(input);
    }
    if (!module.isRoot()
        && configuration.call(module).arguments().get(name) instanceof Attribute argument) {
      return Expressions.references(argument.expression()).isEmpty()
          ? node + ", set at " + argument.range()
          : null;
    }
    return node
        + ", left at its default ("
        + requireNonNull(configuration.module(module).variables().get(name)).range()
        + ")";
  }
}
