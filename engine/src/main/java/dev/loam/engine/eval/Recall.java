package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Resource;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashSet;
import java.util.Set;

/** Gives resources their stored values, without asking any provider. */
public final class Recall {
  private Recall() {}

  /**
   * As in Terraform, a repeated block without any stored object is unknown as a whole, and a single
   * one has unknown attributes.
   */
  public static void resource(Phase phase, ConfigResource address, Resource block, State state) {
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
