package dev.loam.engine.eval;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.task.Scheduler;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Gives resources their stored values, without asking any provider. */
public final class Recall {
  private final Configuration configuration;
  private final Frames frames;
  private final Subjects subjects;
  private final Map<ResourceAddress, Map<ObjectAddress, StoredObject>> byResource = new HashMap<>();

  public Recall(
      Configuration configuration,
      Frames frames,
      Subjects subjects,
      Map<ObjectAddress, StoredObject> objects) {
    this.configuration = configuration;
    this.frames = frames;
    this.subjects = subjects;
    objects.forEach((address, object) ->
        byResource.computeIfAbsent(address.resource(), _ -> new HashMap<>()).put(address, object));
  }

  /** The root module's values as the state has them. What fails is unknown. */
  public static ModuleScope all(
      Run run, ProviderPool providers, State state, NameMap<InputValue> variables) {
    Pass pass =
        Pass.open(run, providers, Rules.FROM_STATE, new Inputs(variables, null), CallLedger.NONE);
    Recall recall =
        new Recall(run.configuration(), pass.frames(), pass.subjects(), state.objects());
    Scheduler.run(
        run.graph().restrictedTo(run.graph().used()),
        pass.supervisor(),
        node -> {
          if (!(node instanceof Node.ProviderSetup)) {
            pass.run(node, recall::block);
          }
          return true;
        });
    return pass.frames().view();
  }

  /**
   * Gives a block its stored instances, whichever it is configured to have. As in Terraform, a
   * repeated block without any is unknown as a whole, and a single one has unknown attributes.
   */
  public boolean block(ConfigResource address) {
    return block(address, frames.of(address.module()));
  }

  public boolean block(ConfigResource address, List<Frame> within) {
    if (configuration.resource(address) instanceof Resource block) {
      Type.ObjectType type = (Type.ObjectType) subjects.schemaOf(block).object().type();
      for (Frame frame : within) {
        Instances instances = frame.declare(block, new Expansion.Undecided(), type);
        if (block.repetition() instanceof Repetition.Single) {
          instances.set(
              InstanceKey.NONE,
              Value.object(type.attributes().mapValues((_, each) -> Value.unknown(each))));
        }
      }
      objects(address, within, _ -> true);
    }
    return true;
  }

  /** Adds some stored objects to a block whose instances have been declared. */
  public void objects(ConfigResource block, List<Frame> within, Predicate<ObjectAddress> wanted) {
    for (Frame frame : within) {
      byResource
          .getOrDefault(new ResourceAddress(frame.address(), block.name()), Map.of())
          .forEach((address, object) -> {
            if (wanted.test(address)) {
              object(frames, subjects, address, object);
            }
          });
    }
  }

  /** One that needs an upgrade first is unknown. */
  public static void object(
      Frames frames, Subjects subjects, ObjectAddress address, StoredObject object) {
    if (frames.instances(address.resource()) != null) {
      frames.publish(address, subjects.stored(address, object).decode(object));
    }
  }
}
