package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Provisioning;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.Consistency;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.PlanRules;
import dev.loam.engine.object.Violation;
import dev.loam.engine.order.CreatingFirst;
import dev.loam.engine.order.Step;
import dev.loam.engine.plan.Proposal;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Phrase;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.event.Event;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.ObjectValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Creates or updates one object. */
final class CreateOrUpdate {
  private static final String INCONSISTENT_PLAN = "Provider changed its plan";
  private static final String INCONSISTENT_RESULT = Phrase.INCONSISTENT_RESULT.toString();

  record Means(
      Ledger ledger,
      Provisioning provisioning,
      ReferenceGraph graph,
      CreatingFirst creatingFirst,
      State prior,
      Cancellation cancellation) {}

  private final Means means;
  private final Ledger ledger;
  private final Step.Operation operation;
  private final Member member;
  private final Subject subject;
  private final boolean creating;
  private final @Nullable StoredObject old;

  CreateOrUpdate(Means means, Step.Operation operation, Member member) {
    this.means = means;
    this.ledger = means.ledger();
    this.operation = operation;
    this.member = member;
    this.subject = member.subject();
    this.creating = operation.kind() == Step.Operation.Kind.CREATE;
    this.old = ledger.objects().get(subject.address());
  }

  /** Says whether anything changed. */
  boolean run() {
    member.checkPreconditions();
    ResourceChange change = operation.change();
    Value config = member.knownConfiguration();
    if (isNewToProvider(change.after().unmarkedDeep(), config.unmarkedDeep())) {
      subject.validate(config);
    }
    LiveObject prior =
        creating
            ? LiveObject.absent(subject.schema())
            : new LiveObject(
                new RemoteObject(
                    change.before().unmarkedDeep(),
                    requireNonNull(old).privateData(),
                    change.beforeIdentity()),
                change.before(),
                false);
    Proposal proposal = Proposal.make(subject, prior, config);
    List<Violation> violations =
        new ArrayList<>(Consistency.check(change.after(), proposal.planned().marked()));
    proposal
        .replacePaths()
        .forEach(path ->
            violations.add(
                new Violation(path, "now forces a replacement, where an update was planned")));
    subject.accept(subject.blame(INCONSISTENT_PLAN, violations, false));

    LiveObject result;
    boolean changed = true;
    if (!creating && proposal.keeps(prior)) {
      // An unknown turned out to be the old value, or only the sensitivity changes.
      result = new LiveObject(prior.remote(), proposal.planned().marked(), false);
      changed = !Parts.sensitivePaths(result.marked()).equals(Parts.sensitivePaths(prior.marked()));
      StoredObject stored = changed ? store(result) : asRefreshed(store(result));
      Supplier<LiveObject> save =
          () -> {
            ledger.record(List.of(new Edit(subject.address(), stored)), null);
            return result;
          };
      member.publish(
          (changed ? subject.announce(Event.Operation.UPDATE, prior.marked(), save) : save.get())
              .marked());
    } else {
      result =
          subject.announce(
              creating ? Event.Operation.CREATE : Event.Operation.UPDATE,
              prior.marked(),
              () -> apply(prior, proposal.planned(), config));
    }
    ledger.noteChanged(subject.address());
    member.checkPostconditions(result.marked());
    return changed;
  }

  /**
   * Whether the configuration may hold a value that the provider did not see when it validated it
   * for the plan.
   */
  private boolean isNewToProvider(Value planned, Value config) {
    return !subject.schema().object().writeOnlyPaths(config).isEmpty()
        || !subject.lifecycle().ignoreChanges().isEmpty()
        || fillsUnknown(planned, config);
  }

  private static boolean fillsUnknown(Value planned, Value config) {
    if (planned.isWhollyKnown() || config.isNull()) {
      return false;
    }
    if (!(planned instanceof ObjectValue && config instanceof ObjectValue)) {
      return true;
    }
    NameMap<Value> attributes = planned.entries();
    for (int i = 0; i < attributes.size(); i++) {
      if (config.entries().get(attributes.keyAt(i)) instanceof Value given
          && fillsUnknown(attributes.valueAt(i), given)) {
        return true;
      }
    }
    return false;
  }

  private LiveObject apply(LiveObject prior, LiveObject planned, Value config) {
    Intent intent =
        creating
            ? Intents.create(subject, config, planned.marked())
            : new Intent(subject.address(), Intent.Kind.UPDATE, Instant.now());
    Value meta = subject.meta();
    Reply<Provider.Applied> reply =
        ledger.change(
            intent,
            () ->
                subject
                    .provider()
                    .apply(
                        subject.type(),
                        prior.remote().value(),
                        planned.remote(),
                        config.unmarkedDeep(),
                        meta));
    RemoteObject remote = reply.value().object();
    List<Diagnostic> found = new ArrayList<>(reply.diagnostics());
    if (remote.value().isNull() || !remote.value().isKnown()) {
      // A create that was cut short, or that claims success and shows nothing, may well have
      // happened.
      if (reply.failed() && !(creating && means.cancellation().isRequested())) {
        ledger.record(List.of(), intent);
      }
      if (!reply.failed()) {
        found.addAll(
            subject.blame(
                INCONSISTENT_RESULT,
                List.of(new Violation(ValuePath.ROOT, "is missing from the answer")),
                false));
      }
      throw new DiagnosticException(found);
    }
    ObjectSchema schema = subject.schema().object();
    Value known = Parts.withoutWriteOnly(schema, Values.unknownAsNull(remote.value()));
    LiveObject result =
        LiveObject.of(
            subject.schema(),
            remote.withValue(known),
            Parts.sensitivePaths(planned.marked()),
            false);
    if (!reply.failed()) {
      if (Parts.firstUnknown(remote.value()) instanceof ValuePath unknown) {
        found.addAll(
            subject.blame(
                INCONSISTENT_RESULT, List.of(new Violation(unknown, "is still unknown")), false));
      }
      found.addAll(
          subject.blame(
              INCONSISTENT_RESULT, PlanRules.keptWriteOnly(schema, remote.value()), false));
      found.addAll(
          subject.blame(
              INCONSISTENT_RESULT,
              Consistency.check(planned.marked(), result.marked()),
              reply.value().legacy()));
    }
    boolean failed = !found.isEmpty() && found.stream().anyMatch(Diagnostic::isError);
    List<ProvisionerBlock> provisioners =
        new ArrayList<>(creating ? requireNonNull(subject.block()).provisioners() : List.of());
    provisioners.removeIf(ProvisionerBlock::onDestroy);
    // A new object is tainted until its provisioners have succeeded, so that a crash in between
    // shows.
    StoredObject stored =
        store(result).withTainted(creating && (failed || !provisioners.isEmpty()));
    if (failed && !creating && old != null) {
      stored = stored.withOrdering(old.dependencies(), stored.createBeforeDestroy());
    }
    Edit edit = new Edit(subject.address(), stored);
    ledger.record(
        operation.deposed() == null
            ? List.of(edit)
            : List.of(new Edit(operation.deposed(), old), edit),
        intent);
    subject.hide(result.marked());
    subject.accept(found);
    member.publish(result.marked());
    if (!provisioners.isEmpty()) {
      provision(provisioners, result);
      ledger.record(List.of(new Edit(subject.address(), stored.withTainted(false))), null);
    }
    return result;
  }

  /** The object exists even if one fails, so its postconditions are checked all the same. */
  private void provision(List<ProvisionerBlock> provisioners, LiveObject result) {
    try {
      provisioners.forEach(block ->
          means
              .provisioning()
              .run(block, member.scope().withSelf(result.marked()), subject.address()));
    } catch (DiagnosticException failure) {
      List<Diagnostic> found = new ArrayList<>(failure.diagnostics());
      try {
        member.checkPostconditions(result.marked());
      } catch (DiagnosticException e) {
        found.addAll(e.diagnostics());
      }
      throw new DiagnosticException(found);
    }
  }

  /**
   * As in Terraform, an object that was not changed after all keeps its old dependencies too,
   * unless one is now the other way round.
   */
  private StoredObject asRefreshed(StoredObject object) {
    StoredObject refreshed = requireNonNull(means.prior().objects().get(subject.address()));
    ConfigResource block = subject.address().resource().config();
    boolean reversed =
        refreshed.dependencies().stream()
            .anyMatch(other -> means.graph().upstream(new Node.Block(other)).contains(block));
    return reversed
        ? object
        : object.withOrdering(refreshed.dependencies(), refreshed.createBeforeDestroy());
  }

  private StoredObject store(LiveObject object) {
    Node block = new Node.Block(subject.address().resource().config());
    return object.store(
        subject.schema(),
        subject.providerAddress(),
        means.graph().upstream(block),
        means.creatingFirst().holdsFor(operation.change()));
  }
}
