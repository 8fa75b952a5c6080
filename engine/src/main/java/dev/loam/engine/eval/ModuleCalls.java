package dev.loam.engine.eval;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Repetition;
import dev.loam.model.address.InstanceKey;
import dev.loam.values.Value;
import java.util.Map;

/** Makes the instances of a module for one instance of its caller. */
public final class ModuleCalls {
  private final Configuration configuration;
  private final Frames frames;
  private final Expander expander;
  private final StandIns standIns;

  ModuleCalls(Configuration configuration, Frames frames, Expander expander, StandIns standIns) {
    this.configuration = configuration;
    this.frames = frames;
    this.expander = expander;
    this.standIns = standIns;
  }

  public void expand(Node.Call node, Frame caller) {
    Expansion expansion = expander.expand(configuration.call(node.child()).repetition(), caller);
    open(node, caller, expansion)
        .forEach((key, frame) -> {
          if (expansion.contains(key) && !standIn(frame)) {
            frames.add(frame);
          }
        });
  }

  /** Makes one instance that stands for all, even if the call is wrong: it has mistakes to find. */
  public void validate(Node.Call node, Frame caller) {
    Repetition repetition = configuration.call(node.child()).repetition();
    open(node, caller, Expansion.placeholder(repetition)).values().forEach(frames::add);
    expander.validate(repetition, caller);
  }

  private Map<InstanceKey, Frame> open(Node.Call node, Frame caller, Expansion expansion) {
    String name = configuration.call(node.child()).name();
    ModuleConfig child = configuration.module(node.child());
    Frame.Children children = new Frame.Children(expansion);
    expansion.keys().forEach(key -> children.frames.put(key, caller.child(child, name, key)));
    caller.calls.put(name, children);
    return children.frames;
  }

  /** Gives the instance the outputs that a test supplies for it, if there are any. */
  private boolean standIn(Frame frame) {
    Map<String, Value> given = standIns.outputs(frame.address());
    if (given != null) {
      frame
          .module()
          .outputs()
          .forEach((name, output) ->
              frame.outputs.put(
                  name,
                  given.getOrDefault(name, Value.NULL).withMarks(OutputEvaluator.marks(output))));
    }
    return given != null;
  }
}
