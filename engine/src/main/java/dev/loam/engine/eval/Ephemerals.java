package dev.loam.engine.eval;

import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.task.Slots;
import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.event.Event;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The ephemeral objects that are open. Each is renewed when its provider asks, until the pass ends.
 */
public final class Ephemerals {
  private final Supervisor supervisor;
  private final Slots slots;
  private final Deque<Lease> open = new ConcurrentLinkedDeque<>();

  Ephemerals(Supervisor supervisor, Slots slots) {
    this.supervisor = supervisor;
    this.slots = slots;
  }

  private final class Lease {
    final Subject subject;
    final CountDownLatch closing = new CountDownLatch(1);
    final Thread keeper = Thread.ofVirtual().unstarted(this::keep);
    Provider.Lease terms;

    Lease(Subject subject, Provider.Lease terms) {
      this.subject = subject;
      this.terms = terms;
    }

    private void keep() {
      try {
        while (terms.renewAt() instanceof Instant due
            && !closing.await(
                Duration.between(Instant.now(), due).toMillis(), TimeUnit.MILLISECONDS)) {
          if (!call(
              Event.Operation.RENEW,
              () ->
                  terms =
                      subject.accept(
                          subject.provider().renew(subject.type(), terms.privateData())))) {
            break;
          }
        }
        closing.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      call(
          Event.Operation.CLOSE,
          () -> subject.accept(subject.provider().close(subject.type(), terms.privateData())));
    }

    /** Unlike other work, this goes on when the run is stopping. */
    private boolean call(Event.Operation operation, Runnable work) {
      try {
        subject.announce(
            operation,
            Value.NULL,
            () -> {
              work.run();
              return LiveObject.absent(subject.schema());
            });
        return true;
      } catch (DiagnosticException e) {
        subject.place(e.diagnostics()).forEach(supervisor::report);
        return false;
      }
    }
  }

  /** Says whether all succeeded. */
  public boolean openAll(List<Member> members) {
    return slots.forEach(members, member -> member.subject().attempt(() -> open(member, false)));
  }

  /** Opens the object, unless it has to wait or its configuration is not known yet. */
  public void open(Member member, boolean waits) {
    Subject subject = member.subject();
    member.checkPreconditions();
    Value config = member.configuration();
    subject.validate(config);
    Value value =
        config.isWhollyKnown() && !waits
            ? lease(subject, config)
            : Value.unknown(subject.schema().object().type());
    // As in Terraform, no part is sensitive too. Being ephemeral hides it as well.
    member.publish(value.unmarkedDeep().withMarks(Marks.EPHEMERAL));
    member.checkPostconditions(member.value());
  }

  private Value lease(Subject subject, Value config) {
    Value value =
        subject
            .announce(
                Event.Operation.OPEN,
                Value.NULL,
                () -> {
                  Provider.Opened opened =
                      subject.accept(
                          subject.provider().open(subject.type(), config.unmarkedDeep()));
                  Lease lease = new Lease(subject, opened.lease());
                  lease.keeper.start();
                  open.push(lease);
                  return LiveObject.of(
                      subject.schema(),
                      new RemoteObject(
                          subject.requireKnown(opened.value()), Bytes.EMPTY, Value.NULL),
                      Parts.sensitivePaths(config),
                      false);
                })
            .marked();
    subject.hide(value.withMarks(Marks.EPHEMERAL));
    return value;
  }

  /** The last one opened is closed first, since it may use an earlier one. */
  void closeAll() {
    for (Lease lease = open.poll(); lease != null; lease = open.poll()) {
      lease.closing.countDown();
      try {
        lease.keeper.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
