package dev.loam.engine.move;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Removed;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code removed} blocks of a configuration. */
public final class Removals {
  /** A block, with the module that declares it. */
  public record Removal(ModuleConfig module, Removed block) {}

  private final Dialect dialect;
  private final List<Removal> declared = new ArrayList<>();
  private final Map<Target, List<Integer>> positions = new HashMap<>();

  public Removals(Configuration configuration) {
    dialect = configuration.dialect();
    for (ModuleConfig module : configuration.modules().values()) {
      for (Removed block : module.removals()) {
        positions
            .computeIfAbsent(block.from().blockFrom(module.path()), _ -> new ArrayList<>())
            .add(declared.size());
        declared.add(new Removal(module, block));
      }
    }
  }

  /**
   * Of blocks that disagree, Terraform follows one that keeps the objects, and OpenTofu the last.
   */
  public boolean forgets(ConfigResource resource) {
    Stream<Boolean> votes = covering(resource).map(removal -> removal.block().forgets(dialect));
    return switch (dialect) {
      case TERRAFORM -> votes.anyMatch(forgets -> forgets);
      case OPENTOFU -> votes.reduce(false, (_, later) -> later);
    };
  }

  /** The block that names the resource itself, and so may have provisioners for it. */
  public Optional<Removal> naming(ConfigResource resource) {
    return covering(resource)
        .filter(removal -> removal.block().from().resource() != null)
        .reduce((_, later) -> later);
  }

  private Stream<Removal> covering(ConfigResource resource) {
    return Target.enclosing(resource).stream()
        .flatMap(target -> positions.getOrDefault(target, List.of()).stream())
        .sorted()
        .map(declared::get);
  }
}
