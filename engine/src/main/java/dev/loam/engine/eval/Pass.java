package dev.loam.engine.eval;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.engine.evidence.ProviderSources;
import dev.loam.engine.task.Supervisor;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Puts together the parts of one pass over the configuration, in which each value is worked out
 * once and then shared. Only what walks a graph names this; each piece of work is given its parts.
 */
public record Pass(
    Supervisor supervisor,
    StrictEvaluator evaluation,
    Frames frames,
    CheckLedger checks,
    Subjects subjects,
    BlockExpander members,
    Ephemerals ephemerals,
    NamedValues values,
    ModuleCalls calls,
    ProviderSetups providers)
    implements AutoCloseable {

  public static Pass open(
      Run run, ProviderPool pool, Rules rules, Inputs inputs, CallLedger functionCalls) {
    Configuration configuration = run.configuration();
    Services services = run.services();
    Supervisor supervisor =
        new Supervisor(run.diagnostics(), services.cancellation(), services.log());
    StrictEvaluator evaluation = new StrictEvaluator(supervisor, services.secrets());
    Frames frames =
        new Frames(
            new Ambient(
                configuration, services, pool, rules.applying(), inputs.time(), functionCalls));
    CheckLedger checks = new CheckLedger(configuration);
    Conditions conditions = new Conditions(rules, checks, supervisor);
    Expander expander = new Expander(evaluation, rules.unknownInstances());
    ProviderSources sources = new ProviderSources(configuration, run.graph(), inputs.variables());
    Subjects subjects = new Subjects(configuration, services, pool, evaluation, sources);
    return new Pass(
        supervisor,
        evaluation,
        frames,
        checks,
        subjects,
        new BlockExpander(
            frames,
            expander,
            new ProviderKeys(evaluation, rules.unknownInstances()),
            subjects,
            conditions),
        new Ephemerals(supervisor, services.slots()),
        new NamedValues(
            new Variables(
                configuration,
                inputs.variables(),
                evaluation,
                conditions,
                rules.applying() ? _ -> {} : supervisor::report),
            new OutputEvaluator(conditions, inputs.outputs()),
            rules.applying()
                ? (_, expression, scope) -> evaluation.evaluate(expression, scope)
                : run.constants().reusing(evaluation),
            conditions),
        new ModuleCalls(configuration, frames, expander, services.standIns()),
        new ProviderSetups(configuration, services, pool, evaluation, expander, sources));
  }

  /** Works out one node in every instance of its module, and says whether that succeeded. */
  public boolean run(Node node, Predicate<ConfigResource> blocks) {
    return run(node, frames.of(node.module()), blocks);
  }

  /** The same in some of the instances. */
  public boolean run(Node node, List<Frame> within, Predicate<ConfigResource> blocks) {
    AtomicBoolean succeeded = new AtomicBoolean();
    return supervisor.attempt(
            node,
            () ->
                succeeded.set(
                    switch (node) {
                      case Node.Block(ConfigResource address) -> blocks.test(address);
                      case Node.ProviderSetup(ProviderAddress address) ->
                          providers.configure(address, frames);
                      case Node.Completion _, Node.Triggering _ -> true;
                      case Node.Call call ->
                          inEachFrame(node, within, caller -> calls.expand(call, caller));
                      case Node.Named value -> {
                        checks.reach(value);
                        yield inEachFrame(node, within, frame -> values.evaluate(value, frame));
                      }
                    }))
        && succeeded.get();
  }

  /** A failure in one instance of the module does not keep the others from being reported. */
  public boolean inEachFrame(Node node, Consumer<Frame> work) {
    return inEachFrame(node, frames.of(node.module()), work);
  }

  private boolean inEachFrame(Node node, List<Frame> within, Consumer<Frame> work) {
    boolean succeeded = true;
    for (Frame frame : within) {
      succeeded &= supervisor.attempt(node, () -> work.accept(frame));
    }
    return succeeded;
  }

  /** Closes the ephemeral objects. The providers belong to the caller. */
  @Override
  public void close() {
    ephemerals.closeAll();
  }
}
