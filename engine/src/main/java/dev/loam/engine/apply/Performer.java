package dev.loam.engine.apply;

import dev.loam.engine.eval.DataRead;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.eval.Subjects;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.order.Step;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.Edit;
import dev.loam.model.state.StoredObject;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out one operation of an apply. */
record Performer(
    Ledger ledger,
    Function<ObjectAddress, Member> members,
    Subjects subjects,
    CreateOrUpdate.Means changing,
    Deletion.Means deleting) {

  /** Says whether anything changed, which an update may turn out not to. */
  boolean perform(Step.Operation operation) {
    ResourceChange change = operation.change();
    AtomicBoolean changed = new AtomicBoolean(true);
    switch (operation.kind()) {
      case CREATE, UPDATE ->
          onMember(
              operation,
              member -> changed.set(new CreateOrUpdate(changing, operation, member).run()));
      case READ -> onMember(operation, this::read);
      case VERIFY ->
          onMember(
              operation,
              member -> {
                member.checkPreconditions();
                member.checkPostconditions(change.after());
              });
      case DELETE -> onStored(operation, subject -> new Deletion(deleting, subject, change).run());
      case FORGET -> onStored(operation, subject -> forget(subject, change));
      case DISCARD -> store(operation.address(), null);
    }
    return changed.get();
  }

  private void onMember(Step.Operation operation, Consumer<Member> work) {
    Member member = members.apply(operation.address());
    member.subject().explaining(() -> work.accept(member));
  }

  private void onStored(Step.Operation operation, Consumer<Subject> work) {
    Subject subject = subjects.of(operation.address(), operation.change().provider());
    subject.explaining(() -> work.accept(subject));
  }

  private void forget(Subject subject, ResourceChange change) {
    subject.announce(
        Event.Operation.FORGET,
        change.before(),
        () -> {
          store(change.address(), null);
          return LiveObject.absent(subject.schema());
        });
  }

  private void read(Member member) {
    member.checkPreconditions();
    DataRead read = new DataRead(member.subject(), member.configuration());
    LiveObject result;
    try {
      result = read.run();
    } catch (DiagnosticException e) {
      if (member.block().check() == null) {
        throw e;
      }
      member.failCheck(e);
      member.publishUnknown();
      return;
    }
    store(member.address(), read.store(result));
    member.publish(result.marked());
    member.checkPostconditions(result.marked());
  }

  private void store(ObjectAddress address, @Nullable StoredObject object) {
    ledger.record(List.of(new Edit(address, object)), null);
  }
}
