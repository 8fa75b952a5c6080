package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.CallLedger;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Inputs;
import dev.loam.engine.eval.Lane;
import dev.loam.engine.eval.LinkRead;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Pass;
import dev.loam.engine.eval.ProviderPool;
import dev.loam.engine.eval.Provisioning;
import dev.loam.engine.eval.Recall;
import dev.loam.engine.eval.RootOutputs;
import dev.loam.engine.eval.Rules;
import dev.loam.engine.eval.Run;
import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.move.Removals;
import dev.loam.engine.order.Agenda;
import dev.loam.engine.order.ApplySchedule;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.Portion;
import dev.loam.engine.order.PortionSteps;
import dev.loam.engine.order.Step;
import dev.loam.engine.task.Postponed;
import dev.loam.engine.task.Scheduler;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs the steps of the operation graph. */
public final class Applier implements Scheduler.Worker<Step> {
  private static final Rules RULES =
      new Rules(true, Rules.Unknowns.REFUSE, Rules.Verdict.FAIL, Rules.Verdict.WARN);

  /** A pass that only deletes leaves conditions, and what it cannot know, to the main one. */
  private static final Rules DELETING =
      new Rules(true, Rules.Unknowns.POSTPONE, Rules.Verdict.SKIP, Rules.Verdict.SKIP);

  private final Run run;
  private final ProviderPool providers;
  private final Pass pass;
  private final Plan plan;
  private final Agenda agenda;
  private final State start;
  private final OperationGraph graph;
  private final Portion portion;
  private final PortionSteps chosen;
  private final Ledger ledger;
  private final Tally tally;
  private final Timeline timeline;
  private final Recall recall;
  private final BlockValues blocks;
  private final ApplySchedule schedule;
  private final Course course;
  private final Performer operations;
  private final Invoker actions;

  private Applier(
      Run run,
      ProviderPool providers,
      Pass pass,
      Plan plan,
      Agenda agenda,
      Recorder recorder,
      Portion portion,
      State stored) {
    this.portion = portion;
    this.run = run;
    this.providers = providers;
    this.pass = pass;
    this.plan = plan;
    this.agenda = agenda;
    Configuration configuration = run.configuration();
    graph = new OperationGraph(run, plan, agenda);
    chosen = new PortionSteps(graph, portion);
    // Other roots read the outputs, which therefore stay as they are until the main pass.
    start =
        portion.resumed()
            ? stored
            : chosen.isMain()
                ? startingState(plan)
                : stored.withObjects(startingState(plan).objects());

    ledger = new Ledger(pass.supervisor(), start, recorder);
    actions =
        new Invoker(configuration, pass.members(), run.services(), ledger, plan.invocations());
    tally = new Tally(plan, graph, ledger, chosen, actions);
    recall = new Recall(configuration, pass.frames(), pass.subjects(), plan.prior().objects());
    blocks = new BlockValues(configuration, plan, pass.members(), recall);
    schedule =
        !chosen.isMain()
            ? ApplySchedule.BLOCKS
            : ApplySchedule.of(configuration.dialect(), run.services().pipelined());
    course = course(schedule);
    timeline = new Timeline(graph, course.steps());
    Provisioning provisioning = new Provisioning(run.services(), pass.evaluation());
    operations =
        new Performer(
            ledger,
            address -> course.current(blocks.member(address)),
            pass.subjects(),
            new CreateOrUpdate.Means(
                ledger,
                provisioning,
                agenda.graph(),
                graph.creatingFirst(),
                plan.prior(),
                run.services().cancellation()),
            new Deletion.Means(
                ledger, provisioning, configuration, new Removals(configuration), pass.frames()));
  }

  private Course course(ApplySchedule wanted) {
    return new Course(run, agenda, graph, wanted, pass.frames(), blocks);
  }

  public static Applied apply(
      Run run,
      ProviderPool providers,
      Plan plan,
      Agenda agenda,
      NameMap<InputValue> variables,
      Recorder recorder,
      Portion portion,
      State stored) {
    Rules rules =
        switch (agenda.basis()) {
          case CONFIGURATION -> portion.stage() == Portion.Stage.MAIN ? RULES : DELETING;
          case STATE -> Rules.FROM_STATE;
        };
    Inputs inputs = new Inputs(variables, plan.timestamp(), plan.outputs());
    try (Pass pass = Pass.open(run, providers, rules, inputs, CallLedger.heldTo(plan))) {
      return new Applier(run, providers, pass, plan, agenda, recorder, portion, stored)
          .apply(variables, recorder);
    }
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

  private Applied apply(NameMap<InputValue> variables, Recorder recorder) {
    if (chosen.isMain()) {
      graph.providers().forEach(provider -> providers.any(provider.source()));
    }
    pass.checks().restore(plan.checks());
    recorder.begin(start, portion.resumed() ? List.of() : plan.imported());
    recorder.expect(() -> Intents.upcoming(graph, chosen));
    for (ResourceChange change : plan.changes()) {
      if (change.importing() != null && chosen.isMain()) {
        run.services().listener().on(new Event.Adopted(change.address(), change.importing()));
      }
    }
    Instant started = Instant.now();
    Map<Step, Step> failures =
        Scheduler.run(course.steps(), run.services().slots().limit(), pass.supervisor(), this);
    blocks.release();
    if (!failures.isEmpty()) {
      pass.supervisor().reportInterruption();
    }
    if (plan.targets().isPartial() && chosen.isMain()) {
      run.diagnostics()
          .warning(
              "This apply was limited by " + plan.targets().flag(),
              "Other objects and outputs may be out of date. Follow up with a plan that has no"
                  + " targets.",
              null);
    }
    List<CheckResult> checks =
        switch (agenda.basis()) {
          case CONFIGURATION -> pass.checks().results();
          case STATE -> plan.checks();
        };
    ApplyAccount account = tally.account(failures);
    actions.conclude(account);
    return new Applied(
        chosen.isMain()
            ? State.of(ledger.objects(), outputs(variables), checks)
            : start.withObjects(ledger.objects()),
        account,
        pass.frames().view(),
        timeline,
        failures.isEmpty()
            ? avoidableWaits(Duration.between(started, Instant.now()))
            : Duration.ZERO,
        portion.equals(Portion.WHOLE) ? Set.of() : tally.done(failures));
  }

  private Duration avoidableWaits(Duration taken) {
    if (schedule == ApplySchedule.INSTANCES || taken.compareTo(Applied.WORTH_SAVING) <= 0) {
      return Duration.ZERO;
    }
    Map<Step, Duration> durations = timeline.durations();
    Duration saved =
        course.forecast(durations).minus(course(ApplySchedule.INSTANCES).forecast(durations));
    return saved.compareTo(Applied.WORTH_SAVING) > 0 ? saved : Duration.ZERO;
  }

  private Map<String, OutputValue> outputs(NameMap<InputValue> variables) {
    Map<String, OutputValue> outputs = new HashMap<>(plan.prior().outputs());
    Frame root = pass.frames().root();
    root.module()
        .outputs()
        .forEach((name, output) -> {
          if (root.output(name) instanceof Value value) {
            RootOutputs.store(outputs, name, value, output.sensitive());
          }
        });
    outputs
        .keySet()
        .removeIf(name ->
            plan.outputs().get(name) instanceof OutputChange change
                && change.action() == Action.DELETE);
    if (!agenda.lateOutputs().isEmpty() && !run.diagnostics().hasErrors()) {
      State state = start.withObjects(ledger.objects());
      Frame late = Recall.all(run.quiet(), providers, state, variables).frame();
      outputs.putAll(RootOutputs.partial(late, agenda.lateOutputs()));
      for (String name : agenda.lateOutputs()) {
        if (plan.outputs().get(name) instanceof OutputChange change
            && !(late.output(name) instanceof Value value && value.isWhollyKnown())) {
          RootOutputs.store(outputs, name, change.after(), change.sensitive());
        }
      }
    }
    return outputs;
  }

  @Override
  public boolean isJoin(Step step) {
    return step instanceof Step.Join;
  }

  @Override
  public boolean isLimited(Step step) {
    return step instanceof Step.Operation || step instanceof Step.Invoke;
  }

  @Override
  public int rank(Step step) {
    return course.rank(step);
  }

  @Override
  public boolean isBrief(Step step) {
    return course.isBrief(step);
  }

  @Override
  public List<Scheduler.Wait<Step>> found(Step step) {
    if (schedule != ApplySchedule.INSTANCES || step.node() == null) {
      return List.of();
    }
    List<Scheduler.Wait<Step>> waits = new ArrayList<>();
    pass.supervisor().attempt(step, () -> waits.addAll(course.found(step)));
    timeline.note(waits);
    return waits;
  }

  @Override
  public boolean run(Step step) {
    if (pass.supervisor().isStopping()) {
      return false;
    }
    return switch (chosen.fate(step)) {
      case RUN -> attempt(step);
      case PASS -> {
        // A late deletion's provider may be set up from what the main pass made.
        if (step instanceof Step.Operation operation
            && chosen.isDone(operation)
            && !operation.kind().isRemoval()
            && ledger.objects().get(operation.address()) instanceof StoredObject object) {
          Recall.object(pass.frames(), pass.subjects(), operation.address(), object);
        }
        yield true;
      }
      case STOP -> false;
    };
  }

  private boolean attempt(Step step) {
    tally.noteAttempt(step);
    return switch (step) {
      case Step.Evaluate(Node.ProviderSetup(ProviderAddress address))
          when !graph.providers().contains(address) ->
          true;
      case Step.Evaluate(Node node) -> evaluate(node, pass.frames().of(node.module()));
      case Step.Part(Node node, Lane lane) -> evaluate(node, pass.frames().of(lane));
      case Step.Operation operation ->
          run.services()
              .slots()
              .hold(rank(step), () -> timeline.time(operation, () -> perform(operation)));
      case Step.Invoke action ->
          run.services()
              .slots()
              .hold(
                  rank(step),
                  () ->
                      timeline.time(
                          action,
                          () ->
                              pass.supervisor()
                                  .attempt(action, () -> actions.invoke(action.invocation()))));
      case Step.Aim _, Step.Join _ -> true;
    };
  }

  private boolean perform(Step.Operation operation) {
    run.services()
        .log()
        .trace(() ->
            "starting to %s %s, which waited for %s"
                .formatted(
                    operation.kind().name().toLowerCase(Locale.ROOT),
                    operation,
                    graph.awaited(operation).limit(20).toList()));
    return pass.supervisor()
        .attempt(
            operation,
            () -> {
              if (operation.kind() == Step.Operation.Kind.CREATE
                  || operation.kind() == Step.Operation.Kind.UPDATE) {
                actions.beforeChange(operation.address().instance());
              }
              if (!operations.perform(operation)) {
                tally.noteUnchanged(operation);
              }
            });
  }

  private boolean evaluate(Node node, List<Frame> within) {
    try {
      return pass.run(node, within, address -> block(address, within));
    } catch (Postponed e) {
      return false;
    }
  }

  private boolean block(ConfigResource address, List<Frame> within) {
    if (address.name().mode() == ResourceMode.EPHEMERAL) {
      return pass.ephemerals()
          .openAll(
              pass.members().expand(within, requireNonNull(run.configuration().resource(address))));
    }
    if (address.name().mode() == ResourceMode.ACTION) {
      actions.expand(address, within);
      return true;
    }
    switch (agenda.basis()) {
      case CONFIGURATION -> {
        List<Member> members = blocks.expand(address, within, course.mayLookEarly());
        // The planned outputs are not yet true, and no provider may be set up from those that
        // change.
        if (portion.stage() == Portion.Stage.EARLY && Upstreams.isLink(address.name())) {
          for (Member member : members) {
            if (LinkRead.of(member.subject(), member.configuration()) instanceof LinkRead link) {
              member.publish(link.value());
            }
          }
        }
      }
      case STATE -> recall.block(address, within);
    }
    return true;
  }
}
