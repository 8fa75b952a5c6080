package dev.loam.engine.explain;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.baseline.FactNames;
import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.sketch.Sketch;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import java.util.List;

/** Says why an object comes to be, or goes. */
record ExistenceCauses(PlanIndex index, Tracers tracers) {
  List<Answer> creation(ResourceChange change) {
    InstanceAddress address = change.address().instance();
    ConfigResource config = address.resource().config();
    Range range = index.place(address);
    Tracer own = tracers.of(change);
    if (index.drift(address) instanceof ResourceChange drift) {
      return List.of(own.providers.drift(drift));
    }
    if (own.past.isKnown()) {
      return List.of(
          own.past.vanished(address)
              ? Answer.root(
                  Kind.DRIFT,
                  "drift: " + address + " was deleted outside loam, as an earlier run stored",
                  range)
              : !own.past.isNewest()
                  ? Answer.root(
                      Kind.PARTIAL_APPLY,
                      "an earlier partial apply, after which "
                          + address
                          + " was gone and not made again",
                      range)
                  : Answer.root(
                      Kind.STATE,
                      "an earlier run that destroyed " + address + ", or removed it from the state",
                      range));
    }
    Root added =
        new Root(Kind.EDIT, config + " is in the configuration, and not yet in the state", range);
    List<Past> pasts = index.pasts.all();
    if (pasts.isEmpty()
        && index.plan.prior().objects().keySet().stream()
            .noneMatch(each -> each.name().isManaged())) {
      return List.of(new Answer.Final(List.of(), added));
    }
    Leads leads = new Leads();
    for (Past past : pasts.isEmpty() ? List.of(index.pasts.unknown()) : pasts) {
      Tracer tracer = tracers.since(past);
      if (past.isKnown() && !past.has(FactNames.text(config))) {
        return List.of(
            new Answer.Final(
                List.of(),
                tracer.within(
                    config.module(),
                    new Root(
                        Kind.EDIT, "an edit that added " + outermostNew(past, config), range))));
      }
      leads.addAll(repetitions(tracer, change, " now gives its key"));
      if (leads.isSure() || past.isComplete()) {
        break;
      }
    }
    if (!leads.isSure() && (pasts.isEmpty() || !pasts.getFirst().isComplete())) {
      Root partial =
          new Root(
              Kind.PARTIAL_APPLY,
              "an earlier partial apply, which did not get to create " + address,
              range);
      leads.add(
          leads.isEmpty() && !pasts.isEmpty() ? Verdict.CHANGED : Verdict.UNRECORDED, partial);
    }
    if (pasts.isEmpty()) {
      Leads all = Leads.of(Answer.possible(Kind.EDIT, "an edit that added " + config, range));
      all.addAll(leads);
      all.add(
          Answer.possible(
              Kind.DRIFT, "its deletion outside loam, or its removal from the state", range));
      return all.settled(range);
    }
    leads.eliminate();
    return leads.settled(range);
  }

  /** A module that is new as a whole is one cause for all that is in it. */
  private static Object outermostNew(Past past, ConfigResource block) {
    Object added = block;
    for (ModulePath path = block.module();
        !path.isRoot() && !past.has(FactNames.text(path.qualify("")));
        path = path.parent()) {
      added = path;
    }
    return added;
  }

  List<Answer> deletion(ResourceChange change) {
    if (index.plan.mode() == PlanMode.DESTROY) {
      return List.of(Answer.root(Kind.FLAG, "-destroy, or the destroy command", null));
    }
    if (!change.address().isCurrent()) {
      return List.of(
          Answer.root(
              Kind.STATE,
              "an earlier replacement that did not get to destroy the old object",
              null));
    }
    ConfigResource config = change.address().resource().config();
    Tracer tracer = tracers.of(change);
    if (!(index.block(change) instanceof Resource block)) {
      Object gone = config;
      for (ModulePath path = config.module();
          !index.configuration.modules().containsKey(path);
          path = path.parent()) {
        gone = path;
      }
      return List.of(
          new Answer.Final(
              List.of(),
              tracer.within(
                  config.module(),
                  new Root(
                      Kind.EDIT, "the removal of " + gone + " from the configuration", null))));
    }
    Leads leads =
        change.reason() == Reason.DELETE_BECAUSE_WRONG_REPETITION
            ? new Leads()
            : repetitions(tracer, change, " no longer gives its key");
    if (leads.isEmpty()
        && (change.reason() == Reason.DELETE_BECAUSE_WRONG_REPETITION
            || (change.reason() == Reason.DELETE_BECAUSE_NO_MODULE && !tracer.past.isKnown()))) {
      leads.add(
          Verdict.CHANGED,
          tracer.within(
              config.module(),
              new Root(
                  Kind.EDIT,
                  "count or for_each added to or removed from " + config + " or its module",
                  block.range())));
    }
    if (change.moved()) {
      leads.add(
          Answer.possible(Kind.EDIT, "its move from " + change.previousAddress(), block.range()));
    }
    if (tracer.past.isKnown()) {
      leads.eliminate();
    } else if (!leads.isSure()) {
      leads.add(
          Answer.possible(
              Kind.STATE,
              "an import or a move to an address that is not configured",
              block.range()));
    }
    return leads.settled(block.range());
  }

  /**
   * Traces each count or for_each on the way to a new instance, or the one that has lost an old
   * one.
   */
  private Leads repetitions(Tracer tracer, ResourceChange change, String effect) {
    InstanceAddress address = change.address().instance();
    boolean creating = change.action() == Action.CREATE;
    Leads leads = new Leads();
    Sketch module = requireNonNull(index.planned.module(ModuleInstance.ROOT));
    for (ModuleInstance.Step step : address.module().steps()) {
      ModuleCall call = requireNonNull(module.module().calls().get(step.call()));
      Sketch child = module.called(step.call()).get(step.key());
      if (creating || child == null) {
        leads.addAll(
            through(
                tracer.names.instances(module, call, KeyPaths.key(step.key().value())),
                call.repetition(),
                call.range(),
                module.address().path().child(call.name()) + effect));
      }
      if (child == null) {
        return leads;
      }
      module = child;
    }
    if (index.block(change) instanceof Resource block) {
      leads.addAll(
          through(
              tracer.objects.instances(module, block, KeyPaths.key(address.key().value())),
              block.repetition(),
              block.range(),
              address.resource().config() + effect));
    }
    return leads;
  }

  private Leads through(Leads leads, Repetition repetition, Range block, String effect) {
    return leads.after(
        "The " + NameTracer.keyword(repetition) + " of " + effect,
        index.texts.of(repetition, block).range());
  }
}
