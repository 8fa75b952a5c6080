package dev.loam.engine.select;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.plan.Deferral;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Relates a plan's deferrals to the nodes of the reference graph. */
public final class DeferredNodes {
  private DeferredNodes() {}

  /** Null for a value, which is deferred only because of what it waits for. */
  public static Deferral.@Nullable Subject subject(Node node) {
    return switch (node) {
      case Node.Block(ConfigResource address) -> new Deferral.OfResource(address);
      case Node.Call(ModulePath child) -> new Deferral.OfModule(child);
      case Node.ProviderSetup(ProviderAddress address) -> new Deferral.OfProvider(address);
      case Node.Result(ModulePath module, String name) when module.isRoot() ->
          new Deferral.OfOutput(name);
      case Node.Named _, Node.Completion _, Node.Triggering _ -> null;
    };
  }

  /** The deferred nodes, and all that waits for them. */
  public static Set<Node> of(ReferenceGraph graph, List<Deferral> deferrals) {
    if (deferrals.isEmpty()) {
      return Set.of();
    }
    Set<Deferral.Subject> subjects =
        deferrals.stream()
            .map(Deferral::subject)
            .map(subject ->
                subject instanceof Deferral.OfInstance(InstanceAddress instance)
                    ? new Deferral.OfResource(instance.resource().config())
                    : subject)
            .collect(Collectors.toSet());
    List<Node> named =
        graph.nodes().stream().filter(node -> subjects.contains(subject(node))).toList();
    Set<Node> all = new HashSet<>(graph.dependents(named));
    all.addAll(named);
    return all;
  }
}
