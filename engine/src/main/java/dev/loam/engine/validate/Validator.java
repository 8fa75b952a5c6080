package dev.loam.engine.validate;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.CallLedger;
import dev.loam.engine.eval.Inputs;
import dev.loam.engine.eval.ListArguments;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.NamedValues;
import dev.loam.engine.eval.Pass;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Provisioning;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.IgnoredChanges;
import dev.loam.engine.object.Parts;
import dev.loam.engine.task.Scheduler;
import dev.loam.engine.task.Supervisor;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.List;

/**
 * Finds the mistakes that need no values. Inputs are unknown, and each block has one placeholder
 * instance. Nothing blocks anything else, so one run reports them all.
 */
public final class Validator {

  private final Run run;
  private final Pass pass;
  private final Supervisor supervisor;
  private final Provisioning provisioning;
  private final NamedValues.Formulas formulas;

  private Validator(Run run, Pass pass) {
    this.run = run;
    this.pass = pass;
    supervisor = pass.supervisor();
    provisioning = new Provisioning(run.services(), pass.evaluation());
    formulas = run.constants().learning(pass.evaluation(), run.graph());
  }

  public static void validate(Run run, ProviderPool providers) {
    validate(run, providers, Rules.Verdict.FAIL);
  }

  /**
   * {@code outputs} is what comes of an output's precondition that is false whatever the inputs.
   */
  public static void validate(Run run, ProviderPool providers, Rules.Verdict outputs) {
    // No object is real yet, so a condition on one cannot be false.
    Rules rules =
        new Rules(false, Rules.Unknowns.TOLERATE, Rules.Verdict.PASS, outputs, Rules.Verdict.PASS);
    try (Pass pass =
        Pass.open(run, providers, rules, new Inputs(NameMap.of(), null), CallLedger.NONE)) {
      new Validator(run, pass).walk();
    }
  }

  private void walk() {
    ImportTargets.check(run.configuration(), run.diagnostics());
    Scheduler.run(
        run.graph().restrictedTo(run.graph().used()),
        supervisor,
        node -> {
          ReferenceCheck references =
              new ReferenceCheck(run.configuration(), run.graph(), run.services().providers());
          boolean sound = supervisor.attempt(node, () -> supervisor.accept(references.check(node)));
          if (sound || node instanceof Node.Call || node instanceof Node.Input) {
            supervisor.attempt(node, () -> node(node));
          }
          return true;
        });
    for (ModuleConfig module : run.configuration().modules().values()) {
      ModuleScope scope =
          pass.frames().detached(module, ModuleInstance.unkeyed(module.path())).scope();
      module
          .removals()
          .forEach(removed -> provisioners(removed.provisioners(), scope.withSelf(Value.DYNAMIC)));
    }
  }

  private void node(Node node) {
    switch (node) {
      case Node.Block(ConfigResource address) -> {
        if (run.configuration().resource(address) instanceof Resource block) {
          run.services()
              .slots()
              .forEach(pass.members().placeholders(address.module(), block), this::resource);
        }
      }
      case Node.Named named ->
          pass.inEachFrame(node, frame -> pass.values().validate(named, frame, formulas));
      case Node.Call call -> pass.inEachFrame(node, caller -> pass.calls().validate(call, caller));
      case Node.ProviderSetup(ProviderAddress address) ->
          pass.providers().validate(address, pass.frames());
      case Node.Completion _, Node.Triggering _ -> {}
    }
  }

  private boolean resource(Member member) {
    Subject subject = member.subject();
    if (member.block().listing() != null) {
      member.publish(Value.DYNAMIC);
      return subject.attempt(() -> ListArguments.of(member, pass.evaluation()));
    }
    Value self = member.value();
    member.publish(
        member.address().name().mode() == ResourceMode.EPHEMERAL
            ? self.withMarks(Marks.EPHEMERAL)
            : self);
    subject.attempt(member::checkPreconditions);
    subject.attempt(() -> member.checkPostconditions(self));
    subject.attempt(() -> ignoredPaths(member));
    provisioners(member.block().provisioners(), member.scope().withSelf(self));
    return subject.attempt(() -> subject.validate(member.configuration()));
  }

  private void provisioners(List<ProvisionerBlock> blocks, ModuleScope scope) {
    blocks.forEach(
        block -> supervisor.attempt(block.type(), () -> provisioning.validate(block, scope)));
  }

  private void ignoredPaths(Member member) {
    ObjectSchema schema = member.subject().schema().object();
    for (Lifecycle.Ignored ignored : member.block().lifecycle().ignoreChanges()) {
      ReferenceCheck.checkPath(schema.type(), ignored.path(), ignored.range(), run.diagnostics());
      if (IgnoredChanges.isReadOnly(schema, ignored.path())) {
        run.diagnostics()
            .warning(
                "ignore_changes has no effect here",
                "Only the provider sets "
                    + Parts.spell(ignored.path())
                    + ", so there is no configured value to ignore.",
                member.block().range());
      }
    }
  }
}
