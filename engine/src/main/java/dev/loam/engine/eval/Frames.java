package dev.loam.engine.eval;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The module instances of one pass. */
public final class Frames {
  private final Ambient surroundings;
  private final Frame root;
  private final Map<ModulePath, List<Frame>> byModule = new ConcurrentHashMap<>();

  Frames(Ambient surroundings) {
    this.surroundings = surroundings;
    root = detached(surroundings.configuration().root(), ModuleInstance.ROOT);
    add(root);
  }

  public Frame root() {
    return root;
  }

  /** The instances of a module; none until its call has been expanded. */
  public List<Frame> of(ModulePath module) {
    return byModule.getOrDefault(module, List.of());
  }

  /** The instances in a lane; none until the calls that lead to it have been expanded. */
  public List<Frame> of(Lane lane) {
    if (!(lane.parent() instanceof Lane above)) {
      return List.of(root);
    }
    List<Frame> found = new ArrayList<>();
    for (Frame caller : of(above)) {
      if (caller.calls.get(lane.module().calls().getLast()) instanceof Frame.Children children) {
        lane.choose(children.frames).filter(frame -> frame.live).forEach(found::add);
      }
    }
    return found;
  }

  /** Only the work on a module's call adds to it, and everything that reads it waits for that. */
  synchronized void add(Frame frame) {
    frame.live = true;
    byModule.computeIfAbsent(frame.module().path(), _ -> new ArrayList<>()).add(frame);
  }

  /** A frame that no call leads to, for a module instance that may be gone. */
  public Frame detached(ModuleConfig module, ModuleInstance address) {
    return new Frame(surroundings, module, address, null);
  }

  /** Null unless the resource's block has been worked out in that module instance. */
  public @Nullable Instances instances(ResourceAddress resource) {
    return root.find(resource.module()) instanceof Frame frame
        ? frame.resource(resource.name())
        : null;
  }

  /** Adds a stored object to its resource's value, if its block is there and has been reached. */
  public void publish(ObjectAddress address, Value value) {
    if (address.isCurrent() && instances(address.resource()) instanceof Instances instances) {
      instances.set(address.instance().key(), value);
    }
  }

  /** The root module's values, for expressions from outside the configuration. */
  public ModuleScope view() {
    return root.scope().calling(CallLedger.NONE);
  }
}
