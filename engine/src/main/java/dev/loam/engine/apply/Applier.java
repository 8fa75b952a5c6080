package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.DataRead;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.Nodes;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.move.Removals;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Step;
import dev.loam.engine.task.Scheduler;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.Edit;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs the steps of the operation graph. */
public final class Applier implements Scheduler.Worker<Step> {
  private final Phase phase;
  private final Plan plan;
  private final NameMap<InputValue> variables;
  private final Recorder recorder;
  private final State start;
  private final OperationGraph graph;
  private final Ledger ledger;
  private final Removals removals;
  private final Tally tally;
  private final Timeline timeline;
  private final Nodes nodes;
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Map<ObjectAddress, Member> members = new ConcurrentHashMap<>();

  public Applier(Phase phase, Plan plan, NameMap<InputValue> variables, Recorder recorder) {
    this.phase = phase;
    this.plan = plan;
    this.variables = variables;
    this.recorder = recorder;
    graph = new OperationGraph(phase.configuration(), phase.graph(), plan);
    start = startingState(plan);
    timeline = new Timeline(graph);
    ledger = new Ledger(phase, start, recorder);
    removals = new Removals(phase.configuration());
    tally = new Tally(plan, graph, ledger);
    nodes = new Nodes(phase, variables);
    plan.changes().forEach(change -> changes.put(change.address(), change));
  }

  /**
   * An object that is yet to change keeps the dependencies that it really has. Storing the
   * configured ones beside them would, if this apply fails, leave a reversed dependency pointing
   * both ways.
   */
  private static State startingState(Plan plan) {
    Map<ObjectAddress, StoredObject> objects = new TreeMap<>(plan.prior().objects());
    for (ResourceChange change : plan.changes()) {
      if (change.action() != Action.NO_OP) {
        objects.computeIfPresent(
            change.address(),
            (_, object) ->
                object.withOrdering(change.recordedDependencies(), object.createBeforeDestroy()));
      }
    }
    return plan.prior().withObjects(objects);
  }

  public Applied apply() {
    graph.providers().forEach(provider -> phase.providers().any(provider.source()));
    phase.checks().restore(plan.checks());
    recorder.begin(start);
    for (ResourceChange change : plan.changes()) {
      if (change.importing() != null) {
        phase.services().listener().on(new Event.Adopted(change.address(), change.importing()));
      }
    }
    Map<Step, Step> failures = Scheduler.run(graph.steps(), phase.services().parallelism(), this);
    if (!failures.isEmpty()) {
      phase.reportInterruption();
    }
    if (!plan.targets().isEmpty()) {
      phase
          .diagnostics()
          .warning(
              "This apply was limited by " + plan.targets().flag(),
              "Other objects and outputs may be out of date. Follow up with a plan that has no"
                  + " targets.",
              null);
    }
    if (plan.mode() == PlanMode.DESTROY && failures.isEmpty()) {
      forgetData();
    }

    return new Applied(
        State.of(
            ledger.objects(),
            outputs(),
            plan.mode() == PlanMode.NORMAL ? phase.checks().results() : plan.checks()),
        tally.account(failures),
        new ModuleScope(phase, phase.root()),
        timeline);
  }

  private Map<String, OutputValue> outputs() {
    Map<String, OutputValue> outputs =
        plan.mode() == PlanMode.NORMAL
            ? RootOutputs.evaluated(phase, plan.prior().outputs())
            : new HashMap<>(plan.prior().outputs());
    outputs
        .keySet()
        .removeIf(name ->
            plan.outputs().get(name) instanceof OutputChange change
                && change.action() == Action.DELETE);
    // As in OpenTofu, an output that also reads an excluded object takes that one from the state.
    if (plan.targets().excluding()
        && plan.mode() == PlanMode.NORMAL
        && !phase.diagnostics().hasErrors()) {
      outputs.putAll(
          RootOutputs.recalled(
              phase,
              graph.selection().straddlingOutputs(),
              start.withObjects(ledger.objects()),
              variables));
    }
    return outputs;
  }

  private void forgetData() {

    ledger
        .objects()
        .keySet()
        .removeIf(
            address -> !address.name().isManaged() && plan.targets().admits(address.instance()));
  }

  @Override
  public boolean isJoin(Step step) {
    return step instanceof Step.Join;
  }

  @Override
  public boolean isLimited(Step step) {
    return step instanceof Step.Operation;
  }

  @Override
  public boolean run(Step step) {
    if (phase.isStopping()) {
      return false;
    }
    tally.noteAttempt(step);
    if (step instanceof Step.Operation operation) {
      phase
          .services()
          .log()
          .trace(() ->
              "starting to %s %s, which waited for %s"
                  .formatted(
                      operation.kind().name().toLowerCase(Locale.ROOT),
                      operation,
                      awaited(step).limit(20).toList()));
    }
    return switch (step) {
      case Step.Evaluate(Node.ProviderSetup(ProviderAddress address))
          when !graph.providers().contains(address) ->
          true;
      case Step.Evaluate(Node node) -> nodes.run(node, this::expand);
      case Step.Operation operation ->
          phase
              .slots()
              .hold(() ->
                  timeline.time(
                      operation, () -> phase.attempt(operation, () -> perform(operation))));
      case Step.Join _ -> true;
    };
  }

  private Stream<Step> awaited(Step step) {
    return graph.steps().prerequisites(step).stream()
        .flatMap(each -> isJoin(each) ? awaited(each) : Stream.of(each));
  }

  private boolean expand(ConfigResource address) {
    Resource block = phase.configuration().resource(address);
    if (block == null) {
      return true;
    }
    List<Member> expanded = Member.expand(phase, address, block);
    if (address.name().mode() == ResourceMode.EPHEMERAL) {
      return phase.slots().forEach(expanded, member -> member.subject().attempt(member::open));
    }
    for (Member member : expanded) {
      ResourceChange change = plan.mode() == PlanMode.NORMAL ? changes.get(member.address()) : null;
      StoredObject stored = plan.prior().objects().get(member.address());
      if (plan.mode() == PlanMode.NORMAL
          && plan.complete()
          && (change == null ? stored == null : change.after().isNull())) {
        throw differentInstances(member.address());
      }
      members.put(member.address(), member);
      if (change == null) {
        member.recall(stored);
      } else {
        phase.services().secrets().add(change.after());
        member.publish(change.after());
      }
    }
    return true;
  }

  private void perform(Step.Operation operation) {
    ResourceChange change = operation.change();
    Subject subject = Subject.of(phase, operation.address(), change.provider());
    subject.explaining(() -> {
      switch (operation.kind()) {
        case CREATE, UPDATE -> {
          if (!new Change(ledger, operation, member(operation)).run()) {
            tally.noteUnchanged(operation);
          }
        }
        case DELETE -> new Deletion(ledger, removals, subject, change).run();
        case READ -> read(member(operation));
        case FORGET ->
            subject.announce(
                Event.Operation.FORGET,
                change.before(),
                () -> {
                  ledger.record(List.of(new Edit(change.address(), null)), null);
                  return LiveObject.absent(subject.schema());
                });
        case VERIFY -> {
          subject.checkPreconditions(member(operation).scope());
          subject.checkPostconditions(member(operation).scope(), change.after());
        }
      }
    });
  }

  private void read(Member member) {
    Subject subject = member.subject();
    subject.checkPreconditions(member.scope());
    Value config = subject.configuration(member.scope());
    DataRead read = new DataRead(subject, config);
    LiveObject result;
    try {
      result = read.run();
    } catch (DiagnosticException e) {
      if (requireNonNull(subject.block()).check() == null) {
        throw e;
      }
      subject.warnOnly(e);
      ledger.record(List.of(new Edit(member.address(), read.unanswered())), null);
      member.publish(Value.unknown(subject.schema().object().type()));
      return;
    }
    ledger.record(List.of(new Edit(member.address(), read.store(result))), null);
    member.publish(result.marked());
    subject.checkPostconditions(member.scope(), result.marked());
  }

  private Member member(Step.Operation operation) {
    Member member = members.get(operation.address());
    if (member == null) {
      throw differentInstances(operation.address());
    }
    return member;
  }

  private static DiagnosticException differentInstances(ObjectAddress address) {
    return new DiagnosticException(
        "Instances changed since the plan",
        "The plan and the configuration now disagree on whether "
            + address
            + " exists. A file that its count or for_each reads may have changed. Plan again.");
  }
}
