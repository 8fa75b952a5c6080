package dev.loam.engine.order;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Digraph;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.State;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What depends on what, among the blocks of the configuration and those that only the state knows.
 */
final class BlockRelations {
  private final ReferenceGraph graph;
  private final State state;
  private final Map<ConfigResource, Set<ConfigResource>> stored = new LinkedHashMap<>();

  /** Only a destroy has to heed what the stored objects depended on. */
  BlockRelations(ReferenceGraph graph, State state, boolean heedStored) {
    this.graph = graph;
    this.state = state;
    for (Node node : graph.nodes()) {
      if (node instanceof Node.Block(ConfigResource address)) {
        stored.put(address, new HashSet<>());
      }
    }
    state
        .objects()
        .forEach((address, object) ->
            stored
                .computeIfAbsent(address.resource().config(), _ -> new HashSet<>())
                .addAll(heedStored ? object.dependencies() : List.of()));
  }

  Set<ConfigResource> all() {
    return stored.keySet();
  }

  /** Every block that this one depends on. */
  Stream<ConfigResource> upstream(ConfigResource block) {
    return Stream.concat(
        stored.getOrDefault(block, Set.of()).stream(),
        graph.upstream(new Node.Block(block)).stream());
  }

  /** Every block that depends on one of these, however indirectly. */
  Set<ConfigResource> downstream(Collection<ConfigResource> blocks) {
    Digraph<ConfigResource> dependents = new Digraph<>();
    all().forEach(block -> upstream(block).forEach(needed -> dependents.require(needed, block)));
    return dependents.closure(
        blocks.stream().flatMap(block -> dependents.prerequisites(block).stream()).toList());
  }

  /**
   * The resources that the chosen objects need: in an object's own module, only those of its own
   * instance.
   */
  Set<ResourceAddress> neededBy(Predicate<InstanceAddress> chosen) {
    Map<ConfigResource, Set<ResourceAddress>> unreached = new HashMap<>();
    Set<ResourceAddress> users = new HashSet<>();
    for (ObjectAddress address : state.objects().keySet()) {
      unreached
          .computeIfAbsent(address.resource().config(), _ -> new HashSet<>())
          .add(address.resource());
      if (chosen.test(address.instance())) {
        users.add(address.resource());
      }
    }
    Set<ResourceAddress> needed = new HashSet<>();
    Deque<ResourceAddress> open = new ArrayDeque<>(users);
    while (open.poll() instanceof ResourceAddress user) {
      for (ConfigResource block : upstream(user.config()).toList()) {
        Collection<ResourceAddress> found =
            block.module().equals(user.module().path())
                ? List.of(new ResourceAddress(user.module(), block.name()))
                : requireNonNullElse(unreached.remove(block), Set.of());
        found.stream().filter(needed::add).forEach(open::add);
      }
    }
    return needed;
  }
}
