package dev.loam.engine.eval;

import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instance of a configured resource, with the place where its value goes. */
public record Member(Subject subject, ModuleScope scope, Instances instances) {
  /** Expands a block in every instance of its module. */
  public static List<Member> expand(Phase phase, ConfigResource address, Resource block) {
    ResourceSchema schema = Subject.schemaOf(phase, block);
    List<Member> members = new ArrayList<>();
    for (Frame frame : phase.frames(address.module())) {
      Expansion expansion = Expander.expand(phase, block.repetition(), frame);
      Instances instances = frame.declare(block.name(), expansion, schema.object().type());
      ResourceAddress resource = new ResourceAddress(frame.address(), block.name());
      for (InstanceKey key : expansion.keys()) {
        if (expansion.contains(key) || phase.stage() == Stage.VALIDATE) {
          ModuleScope scope = new ModuleScope(phase, frame, key, expansion.eachValue(key), null);
          Subject subject =
              new Subject(
                  phase,
                  resource.instance(key).current(),
                  block,
                  ProviderKeys.choose(block, scope),
                  schema);
          members.add(new Member(subject, scope, instances));
        }
      }
    }
    return members;
  }

  public ObjectAddress address() {
    return subject.address();
  }

  public void publish(Value value) {
    instances.set(scope.key(), value);
  }

  public Value value() {
    return instances.get(scope.key());
  }

  /**
   * Publishes the stored object without asking its provider. One that needs an upgrade first stays
   * unknown.
   */
  public void recall(@Nullable StoredObject stored) {
    if (stored == null) {
      return;
    }
    try {
      Value value = stored.decode(address(), subject.schema());
      subject.phase().services().secrets().add(value);
      publish(value);
    } catch (DiagnosticException e) {
      subject.phase().services().log().debug(e::getMessage);
    }
  }

  /** Opens an ephemeral resource, unless its configuration is not known yet. */
  public void open() {
    subject.checkPreconditions(scope);
    Value config = subject.configuration(scope);
    subject.validate(config);
    Value value =
        config.isWhollyKnown()
            ? subject.phase().leases().open(subject, config)
            : Value.unknown(subject.schema().object().type());
    // As in Terraform, no part is sensitive too. Being ephemeral hides it as well.
    publish(value.unmarkedDeep().withMarks(Marks.EPHEMERAL));
    subject.checkPostconditions(scope, value());
  }
}
