package dev.loam.engine.move;

import java.util.ArrayList;
import dev.loam.model.address.ConfigResource;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import dev.loam.config.tree.ModuleConfig;
import java.util.Optional;
import dev.loam.config.tree.Removed;
import java.util.stream.Stream;
import dev.loam.model.address.Target;

/** The {@code removed} blocks of a configuration. */
public final class Removals {
  /** A block, with the module that declares it. */
  public record Removal(ModuleConfig module, Removed block) {}

  private final Dialect dialect;
  private final Map<Target, List<Removal>> byTarget = new HashMap<>();

  public Removals(Configuration configuration) {
    dialect = configuration.dialect();
    for (ModuleConfig module : configuration.modules().values()) {
      for (Removed block : module.removals()) {
        byTarget.computeIfAbsent(block.from().blockFrom(module.path()), _ -> new ArrayList<>()).add(new Removal(module, block));
      }
    }
  }

  /** One block that keeps the objects outweighs any that would destroy them. */
  public boolean forgets(ConfigResource resource) {
    return covering(resource).anyMatch(removal -> removal.block().forgets(dialect));
  }

  /** The block that names the resource itself, and so may have provisioners for it. */
  public Optional<Removal> naming(ConfigResource resource) {
    return covering(resource).filter(removal -> removal.block().from().resource() != null).reduce((_, later) -> later);
  }

  private Stream<Removal> covering(ConfigResource resource) {
    return Target.enclosing(resource).stream().flatMap(target -> byTarget.getOrDefault(target, List.of()).stream());
  }
}
