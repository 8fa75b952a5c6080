package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceName;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The values of one module instance. The graph sees to it that each is set before it is read. */
public final class Frame {
  /** The instances of one module call. */
  static final class Children {
    final Expansion expansion;
    final Map<InstanceKey, Frame> frames = new LinkedHashMap<>();
    private @Nullable Value whole;

    Children(Expansion expansion) {
      this.expansion = expansion;
    }

    synchronized Value whole() {
      if (whole != null) {
        return whole;
      }
      Value built = expansion.gather(key -> requireNonNull(frames.get(key)).allOutputs());
      // A reference to a missing instance gets here before the other outputs are ready.
      if (frames.values().stream()
          .allMatch(frame -> frame.outputs.size() == frame.module.outputs().size())) {
        whole = built;
      }
      return built;
    }
  }

  private final Ambient surroundings;
  private final ModuleConfig module;
  private final ModuleInstance address;
  private final @Nullable Frame parent;
  final Map<String, Value> variables = new ConcurrentHashMap<>();
  final Map<String, Value> locals = new ConcurrentHashMap<>();
  final Map<String, Value> outputs = new ConcurrentHashMap<>();
  final Map<String, Children> calls = new ConcurrentHashMap<>();

  /** The instances that this instance's arguments are known to index. */
  public final Map<Traversal, InstanceKey> picks = new ConcurrentHashMap<>();

  /** False for an instance that is only a placeholder, or that a test stands in for. */
  volatile boolean live;

  private final Map<ResourceName, Instances> resources = new ConcurrentHashMap<>();

  Frame(Ambient surroundings, ModuleConfig module, ModuleInstance address, @Nullable Frame parent) {
    this.surroundings = surroundings;
    this.module = module;
    this.address = address;
    this.parent = parent;
  }

  Frame child(ModuleConfig called, String call, InstanceKey key) {
    return new Frame(surroundings, called, address.child(call, key), this);
  }

  @Nullable Frame child(String call, InstanceKey key) {
    return calls.get(call) instanceof Children children ? children.frames.get(key) : null;
  }

  /** The instances of the modules that it calls, as far as they were worked out. */
  public List<Frame> children() {
    return calls.values().stream()
        .flatMap(children -> children.frames.values().stream())
        .filter(frame -> frame.live)
        .toList();
  }

  /** Null if it failed or was left out. */
  public @Nullable Value variable(String name) {
    return variables.get(name);
  }

  /** Null if it failed or was left out. */
  public @Nullable Value local(String name) {
    return locals.get(name);
  }

  Ambient surroundings() {
    return surroundings;
  }

  public ModuleScope scope() {
    return scope(InstanceKey.NONE, Value.DYNAMIC);
  }

  /** The scope inside one instance of a block. */
  public ModuleScope scope(InstanceKey key, Value eachValue) {
    return new ModuleScope(this, key, eachValue, null, surroundings.calls(), false, Map.of());
  }

  public ModuleConfig module() {
    return module;
  }

  public ModuleInstance address() {
    return address;
  }

  /** This frame or the one above it that is an instance of the given module. */
  Frame within(ModulePath path) {
    return module.path().equals(path) ? this : requireNonNull(parent).within(path);
  }

  /** The scope of the arguments in this instance's module block. */
  public ModuleScope callerScope() {
    ModuleInstance.Step step = address.steps().getLast();
    Frame caller = requireNonNull(parent);
    return caller
        .scope(
            step.key(),
            requireNonNull(caller.calls.get(step.call())).expansion.eachValue(step.key()))
        .picking(picks);
  }

  /** Null if it failed or was left out. */
  public @Nullable Value output(String name) {
    return outputs.get(name);
  }

  Value allOutputs() {
    return Value.object(
        module.outputs().mapValues((name, _) -> outputs.getOrDefault(name, Value.DYNAMIC)));
  }

  Instances declare(Resource block, Expansion expansion, Type type) {
    Instances instances = new Instances(block.repetition(), expansion, type);
    resources.put(block.name(), instances);
    return instances;
  }

  public @Nullable Instances resource(ResourceName name) {
    return resources.get(name);
  }

  /** The frame of a module instance at or below this one, if that instance exists. */
  public @Nullable Frame find(ModuleInstance relative) {
    Frame frame = this;
    for (ModuleInstance.Step step : relative.steps()) {
      frame = frame.child(step.call(), step.key());
      if (frame == null) {
        return null;
      }
    }
    return frame;
  }
}
