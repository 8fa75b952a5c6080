package dev.loam.engine.move;

import dev.loam.config.tree.Configuration;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Instances;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.Target;
import dev.loam.model.state.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The state's objects at the addresses that {@code moved} blocks, and adding or removing {@code
 * count}, give them.
 */
public final class Moves {
  /** A stored object, with the address that the last run left it at. */
  public record Placed(ObjectAddress address, InstanceAddress previous, StoredObject object) {
    public boolean moved() {
      return !previous.equals(address.instance());
    }

    /** Where the last run left this very object, which may be a deposed one. */
    public ObjectAddress origin() {
      return new ObjectAddress(previous, address.deposed());
    }

    Placed at(InstanceAddress destination) {
      return new Placed(new ObjectAddress(destination, address.deposed()), previous, object);
    }
  }

  private final Diagnostics diagnostics;
  private final List<Statement> statements = new ArrayList<>();
  private final Map<ConfigResource, List<Placed>> objects = new LinkedHashMap<>();
  private final Map<ConfigResource, Set<ConfigResource>> renamed = new HashMap<>();

  public Moves(
      Configuration configuration,
      Map<ObjectAddress, StoredObject> stored,
      Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    stored.forEach((address, object) -> place(new Placed(address, address.instance(), object)));
    configuration
        .modules()
        .forEach((path, module) ->
            module.moves().forEach(block -> statements.add(new Statement(path, block))));
    ImpliedMoves implied =
        new ImpliedMoves(
            configuration,
            statements.stream().flatMap(Statement::blocks).collect(Collectors.toSet()));
    implied.ofModules(objects.values());
    objects.forEach(implied::ofResource);
    if (!statements.isEmpty()) {
      carryOut(MoveOrder.of(statements));
    }
    objects.forEach((block, placed) ->
        placed.stream()
            .filter(Placed::moved)
            .forEach(each ->
                renamed
                    .computeIfAbsent(each.previous().resource().config(), _ -> new TreeSet<>())
                    .add(block)));
  }

  /** The moves that follow these. Dependencies are followed through both. */
  public Moves again(Configuration configuration, Map<ObjectAddress, StoredObject> moved) {
    // Whatever is in the way of a move has been reported.
    Moves next = new Moves(configuration, moved, new Diagnostics());
    renamed.forEach((old, now) -> {
      List<ConfigResource> further = next.follow(List.copyOf(now));
      next.renamed.computeIfAbsent(old, _ -> new TreeSet<>()).addAll(further);
    });
    return next;
  }

  public List<Placed> at(ConfigResource block) {
    return objects.getOrDefault(block, List.of());
  }

  public List<Placed> all() {
    return objects.values().stream().flatMap(List::stream).toList();
  }

  /** Stored dependencies, together with the addresses that they have moved to. */
  public List<ConfigResource> follow(List<ConfigResource> dependencies) {
    return renamed.isEmpty()
        ? dependencies
        : dependencies.stream()
            .flatMap(
                old -> Stream.concat(Stream.of(old), renamed.getOrDefault(old, Set.of()).stream()))
            .distinct()
            .sorted()
            .toList();
  }

  private void place(Placed placed) {
    objects
        .computeIfAbsent(placed.address().resource().config(), _ -> new ArrayList<>())
        .add(placed);
  }

  private void carryOut(List<Statement> ordered) {
    List<Placed> all = new ArrayList<>(all());
    PatternIndex index = new PatternIndex();
    for (int i = 0; i < all.size(); i++) {
      index.add(AddressPattern.of(all.get(i).address().instance()), i);
    }
    ordered.forEach(statement -> carryOut(statement, all, index));
    objects.clear();
    all.forEach(this::place);
  }

  private void carryOut(Statement statement, List<Placed> all, PatternIndex index) {
    Set<Object> taken = new HashSet<>();
    for (int i : index.overlapping(statement.destination())) {
      taken.add(statement.occupies(all.get(i).address().instance()));
    }
    for (int i : index.overlapping(statement.source())) {
      Placed each = all.get(i);
      if (!(statement.move(each.address().instance())
          instanceof Statement.Destination destination)) {
        continue;
      }
      if (taken.contains(destination.unit())) {
        diagnostics.warning(
            "Move skipped",
            "%s stays where it is, since %s already exists in the state. If it is no longer configured, it will be destroyed."
                .formatted(each.address(), destination.unit()),
            null);
      } else {
        index.remove(AddressPattern.of(each.address().instance()), i);
        index.add(AddressPattern.of(destination.address()), i);
        all.set(i, each.at(destination.address()));
      }
    }
  }

  /**
   * Reports each move whose source is still configured. That is known only once blocks are
   * expanded.
   */
  public void checkSourcesAreGone(Frames frames) {
    for (Statement statement : statements) {
      Target from = statement.block().from();
      for (Frame frame : frames.of(statement.module())) {
        if (isDeclared(statement, frame)) {
          diagnostics.error(
              "Moved object is still declared",
              "%s is still in the configuration, so it would be created again. Rename its block to match %s, or drop this move."
                  .formatted(frame.address().qualify(from), statement.block().to()),
              statement.block().range());
        }
      }
    }
  }

  private static boolean isDeclared(Statement statement, Frame declaring) {
    Target from = statement.block().from();
    if (from.resource() != null) {
      return declaring.find(from.module()) instanceof Frame frame
          && frame.resource(from.resource()) instanceof Instances instances
          && (statement.isWhole() || instances.expansion().contains(from.key()));
    }
    return statement.isWhole()
        ? declaring.find(from.module().parent()) instanceof Frame caller
            && caller.module().calls().containsKey(from.module().steps().getLast().call())
        : declaring.find(from.module()) != null;
  }
}
