package dev.loam.engine.validate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.Nodes;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Provisioning;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Stage;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.IgnoredChanges;
import dev.loam.engine.object.Parts;
import dev.loam.engine.task.Scheduler;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceMode;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;

/**
 * Finds the mistakes that need no values. Nothing blocks anything else, so one run reports them
 * all.
 */
public final class Validator {
  private final Phase phase;

  private Validator(Phase phase) {
    this.phase = phase;
  }

  public static void validate(Run run, ProviderPool providers) {
    try (Phase phase = new Phase(run, providers, Stage.VALIDATE, false, null)) {
      new Validator(phase).walk();
    }
  }

  private void walk() {
    Nodes nodes = new Nodes(phase, NameMap.of());
    Scheduler.run(
        phase.graph().restrictedTo(phase.graph().used()),
        0,
        node -> {
          boolean sound = phase.attempt(node, () -> new ReferenceCheck(phase).check(node));
          if (sound || node instanceof Node.Call || node instanceof Node.Input) {
            nodes.run(node, this::block);
          }
          return true;
        });
    for (ModuleConfig module : phase.configuration().modules().values()) {
      ModuleScope scope =
          new ModuleScope(phase, Frame.detached(module, ModuleInstance.unkeyed(module.path())));
      module
          .removals()
          .forEach(removed -> provisioners(removed.provisioners(), scope.withSelf(Value.DYNAMIC)));
    }
  }

  private boolean block(ConfigResource address) {
    Resource block = phase.configuration().resource(address);
    return block == null
        || phase
            .slots()
            .forEach(
                Member.expand(phase, address, block),
                member -> {
                  Subject subject = member.subject();
                  Value self = member.value();
                  if (address.name().mode() == ResourceMode.EPHEMERAL) {
                    member.publish(self.unmarkedDeep().withMarks(Marks.EPHEMERAL));
                  }
                  subject.attempt(() -> subject.checkPreconditions(member.scope()));
                  subject.attempt(() -> subject.checkPostconditions(member.scope(), self));
                  subject.attempt(() -> ignoredPaths(subject));
                  provisioners(block.provisioners(), member.scope().withSelf(self));
                  return subject.attempt(
                      () -> subject.validate(subject.configuration(member.scope())));
                });
  }

  private void provisioners(List<ProvisionerBlock> blocks, ModuleScope scope) {
    blocks.forEach(
        block -> phase.attempt(block.type(), () -> new Provisioning(block, scope).validate()));
  }

  private void ignoredPaths(Subject subject) {
    for (Lifecycle.Ignored ignored : subject.lifecycle().ignoreChanges()) {
      ReferenceCheck.checkPath(
          subject.schema().object().type(), ignored.path(), ignored.range(), phase.diagnostics());
      if (IgnoredChanges.isReadOnly(subject.schema().object(), ignored.path())) {
        phase
            .diagnostics()
            .warning(
                "ignore_changes has no effect here",
                "Only the provider sets "
                    + Parts.spell(ignored.path())
                    + ", so there is no configured value to ignore.",
                requireNonNull(subject.block()).range());
      }
    }
  }
}
