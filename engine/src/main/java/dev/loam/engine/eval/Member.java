package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;

/** One instance of a configured resource, with the place where its value goes. */
public record Member(
    Subject subject, ModuleScope scope, Instances instances, Conditions conditions) {
  public ObjectAddress address() {
    return subject.address();
  }

  public Resource block() {
    return requireNonNull(subject.block());
  }

  public Member seeing(ModuleScope other) {
    return new Member(subject, other, instances, conditions);
  }

  public void publish(Value value) {
    instances.set(scope.key(), value);
  }

  /** Makes it one of the resource's instances before anything is known of it. */
  public void publishUnknown() {
    publish(Value.unknown(subject.schema().object().type()));
  }

  public Value value() {
    return instances.get(scope.key());
  }

  /** The block's arguments, with their marks. */
  public Value configuration() {
    return subject.configuration(scope);
  }

  public void checkPreconditions() {
    conditions.check(block().lifecycle().preconditions(), scope, owner(), "Precondition");
  }

  public void checkPostconditions(Value self) {
    conditions.check(
        block().lifecycle().postconditions(), scope.withSelf(self), owner(), "Postcondition");
  }

  /** For a check's own data source, whose failure fails the check and only warns. */
  public void failCheck(DiagnosticException failure) {
    subject.warnOnly(failure);
    conditions.failUnread(
        new Node.Check(address().resource().config().module(), requireNonNull(block().check())),
        scope,
        failure.diagnostics());
  }

  private CheckLedger.Owner owner() {
    return CheckLedger.Owner.of(address().resource().config());
  }

  /** The arguments for a call that can be made only once all of them are known. */
  public Value knownConfiguration() {
    Value config = configuration();
    if (Parts.firstUnknown(config) instanceof ValuePath unknown) {
      throw subject.failure(
          "Argument is still unknown",
          Parts.spell(unknown)
              + " depends on an object that does not exist and that this run left out.");
    }
    return config;
  }
}
