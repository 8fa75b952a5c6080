package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.task.Scheduler;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Gives resources their stored values, without asking any provider. */
public final class Recall {
  private Recall() {}

  /** The root module's values as the state has them. What fails is unknown. */
  public static ModuleScope all(
      Run run, ProviderPool providers, State state, NameMap<InputValue> variables) {
    Phase phase = new Phase(run, providers, Stage.RECALL, true, null);
    Nodes nodes = new Nodes(phase, variables);
    Predicate<ConfigResource> blocks =
        address -> {
          if (run.configuration().resource(address) instanceof Resource block) {
            resource(phase, address, block, state);
          }
          return true;
        };
    Scheduler.run(
        run.graph().restrictedTo(run.graph().used()),
        0,
        node -> {
          if (!(node instanceof Node.ProviderSetup)) {
            nodes.run(node, blocks);
          }
          return true;
        });
    return new ModuleScope(phase, phase.root());
  }

  /** The same for what a phase left out, whose mistakes are not that phase's to report. */
  static Frame quietly(Phase phase, State state, NameMap<InputValue> variables) {
    Run quiet =
        new Run(
            phase.configuration(),
            phase.graph(),
            phase.services(),
            new Diagnostics(),
            phase.constants());
    return all(quiet, phase.providers(), state, variables).frame();
  }

  /**
   * As in Terraform, a repeated block without any stored object is unknown as a whole, and a single
   * one has unknown attributes.
   */
  private static void resource(Phase phase, ConfigResource address, Resource block, State state) {
    Set<ModuleInstance> stored = new HashSet<>();
    for (Member member : Member.expand(phase, address, block)) {
      if (state.objects().get(member.address()) instanceof StoredObject object) {
        member.recall(object);
        stored.add(member.address().instance().module());
      } else if (member.instances().expansion() instanceof Expansion.One) {
        member.publish(
            Value.object(
                ((Type.ObjectType) member.subject().schema().object().type())
                    .attributes()
                    .mapValues((_, type) -> Value.unknown(type))));
      }
    }
    for (Frame frame : phase.frames(address.module())) {
      Expansion expansion = requireNonNull(frame.resource(block.name())).expansion();
      if (!stored.contains(frame.address())
          && (expansion instanceof Expansion.Counted || expansion instanceof Expansion.Keyed)) {
        frame.declare(block.name(), new Expansion.Undecided(), Type.ANY);
      }
    }
  }
}
