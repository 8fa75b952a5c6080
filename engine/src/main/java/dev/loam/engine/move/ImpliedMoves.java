package dev.loam.engine.move;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.address.Target;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The moves that follow from adding or removing {@code count}.
 *
 * @param explicit the blocks in which a moved block has a say, and which are left to it
 */
record ImpliedMoves(Configuration configuration, Set<Target> explicit) {
  private static final InstanceKey FIRST = new InstanceKey.Index(0);

  /** Only OpenTofu moves modules in this way. Terraform replaces all that is in them. */
  void ofModules(Collection<List<Moves.Placed>> objects) {
    if (configuration.dialect() != Dialect.OPENTOFU) {
      return;
    }
    Set<ModuleInstance> used = new HashSet<>();
    objects.stream()
        .flatMap(List::stream)
        .forEach(each -> {
          for (ModuleInstance module = each.address().instance().module();
              !module.isRoot();
              module = module.parent()) {
            used.add(module);
          }
        });
    objects.forEach(placed ->
        placed.replaceAll(each -> {
          InstanceAddress old = each.address().instance();
          return each.at(
              new ResourceAddress(destination(old.module(), used), old.name()).instance(old.key()));
        }));
  }

  private ModuleInstance destination(ModuleInstance module, Set<ModuleInstance> used) {
    if (module.isRoot()) {
      return module;
    }
    ModulePath path = module.path();
    ModuleInstance.Step step = module.steps().getLast();
    InstanceKey key =
        configuration.modules().containsKey(path)
            ? keyFor(configuration.call(path).repetition(), step.key())
            : step.key();
    boolean stays =
        used.contains(module.parent().child(step.call(), key)) || isExplicit(path, null);
    return destination(module.parent(), used).child(step.call(), stays ? step.key() : key);
  }

  void ofResource(ConfigResource address, List<Moves.Placed> placed) {
    Resource block = configuration.resource(address);
    if (block == null
        || placed.stream()
            .map(each -> each.address().instance().key())
            .allMatch(key -> key.equals(keyFor(block.repetition(), key)))
        || isExplicit(address.module(), address.name())) {
      return;
    }
    Set<InstanceAddress> taken =
        placed.stream().map(each -> each.address().instance()).collect(Collectors.toSet());
    placed.replaceAll(each -> {
      InstanceAddress destination =
          each.address()
              .resource()
              .instance(keyFor(block.repetition(), each.address().instance().key()));
      return taken.contains(destination) ? each : each.at(destination);
    });
  }

  private boolean isExplicit(ModulePath module, @Nullable ResourceName resource) {
    return explicit.contains(
        new Target(ModuleInstance.unkeyed(module), resource, InstanceKey.NONE));
  }

  /** The key under which an instance goes on, now that its block repeats in this way. */
  private static InstanceKey keyFor(Repetition repetition, InstanceKey key) {
    return switch (repetition) {
      case Repetition.Count _ -> key.equals(InstanceKey.NONE) ? FIRST : key;
      case Repetition.Single _, Repetition.Enabled _ -> key.equals(FIRST) ? InstanceKey.NONE : key;
      case Repetition.ForEach _ -> key;
    };
  }
}
