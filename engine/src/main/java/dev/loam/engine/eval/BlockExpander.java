package dev.loam.engine.eval;

import dev.loam.config.tree.Resource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.schema.ResourceSchema;
import java.util.ArrayList;
import java.util.List;

/** Finds the instances that a resource block asks for, in every instance of its module. */
public final class BlockExpander {
  private final Frames frames;
  private final Expander expander;
  private final ProviderKeys providerKeys;
  private final Subjects subjects;
  private final Conditions conditions;

  BlockExpander(
      Frames frames,
      Expander expander,
      ProviderKeys providerKeys,
      Subjects subjects,
      Conditions conditions) {
    this.frames = frames;
    this.expander = expander;
    this.providerKeys = providerKeys;
    this.subjects = subjects;
    this.conditions = conditions;
  }

  public List<Member> expand(ModulePath module, Resource block) {
    return expand(frames.of(module), block);
  }

  public List<Member> expand(List<Frame> within, Resource block) {
    ResourceSchema schema = subjects.schemaOf(block);
    List<Member> members = new ArrayList<>();
    for (Frame frame : within) {
      Expansion expansion = expander.expand(block.repetition(), frame);
      Instances instances = frame.declare(block, expansion, schema.object().type());
      ResourceAddress resource = new ResourceAddress(frame.address(), block.name());
      for (InstanceKey key : expansion.keys()) {
        if (expansion.contains(key)) {
          ModuleScope scope = frame.scope(key, expansion.eachValue(key));
          Subject subject =
              subjects.instance(
                  resource.instance(key), block, providerKeys.choose(block, scope), schema);
          members.add(new Member(subject, scope, instances, conditions));
        }
      }
    }
    return members;
  }

  /** For validation: one member in each frame, which stands for all of the block's instances. */
  public List<Member> placeholders(ModulePath module, Resource block) {
    ResourceSchema schema = subjects.schemaOf(block);
    List<Member> members = new ArrayList<>();
    for (Frame frame : frames.of(module)) {
      expander.validate(block.repetition(), frame);
      Instances instances =
          frame.declare(block, Expansion.placeholder(block.repetition()), schema.object().type());
      providerKeys.validate(block, frame.scope());
      members.add(
          new Member(
              subjects.placeholder(
                  new ResourceAddress(frame.address(), block.name()), block, schema),
              frame.scope(),
              instances,
              conditions));
    }
    return members;
  }
}
