package dev.loam.workers.conduct;

import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.ApplyAccount;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.RootContext;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import dev.loam.run.work.StateRead;
import dev.loam.storage.format.SavedPlan;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.workers.job.JobResult;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.parcel.Parcel;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.Queues;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has workers do the work on roots. A job's key is made of its root, its kind and its number, so a
 * conductor that runs the command again asks for the same jobs, and finds the results of those that
 * were done.
 */
final class RemoteRunner implements RootRunner {
  /** How often a job is tried, as one worker after another is lost. */
  private static final int TRIES = 8;

  /** The most jobs that are in one queue at once. The others wait here. */
  private static final int IN_FLIGHT = 100;

  /** How often the worker that keeps a lock may fail to take a job, before it counts as lost. */
  private static final int KNOCKS = 2;

  /**
   * How long a worker is waited for that has been given up once, so that a chain of its roots does
   * not wait anew for each.
   */
  private static final Duration BRIEF_KNOCK = Duration.ofSeconds(2);

  /** {@code worker} is null if any can take the lock. */
  private record Holding(RootPlan plan, @Nullable String worker, @Nullable String lost) {}

  /** The run was stopped while a job waited here for its first try. */
  private static final class Stopped extends RuntimeException {
    Stopped() {
      super(null, null, false, false);
    }
  }

  private final RunOrder order;
  private final String version;
  private final JobDispatch dispatch;
  private final Pools pools;
  private final Replay replay;
  private final RootContext context;

  private final BiConsumer<String, List<Diagnostic>> report;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Integer> counts = new ConcurrentHashMap<>();
  private final Map<String, List<Parcel.Sent>> written = new ConcurrentHashMap<>();
  private final Map<String, Holding> held = new ConcurrentHashMap<>();
  private final Set<String> silent = ConcurrentHashMap.newKeySet();
  private final Map<String, Semaphore> inFlight = new ConcurrentHashMap<>();

  RemoteRunner(
      RunOrder order,
      String version,
      JobDispatch dispatch,
      Pools pools,
      Replay replay,
      RootContext context,
      BiConsumer<String, List<Diagnostic>> report) {
    this.order = order;
    this.version = version;
    this.dispatch = dispatch;
    this.pools = pools;
    this.replay = replay;
    this.context = context;
    this.report = report;
    order.roots().forEach(each -> positions.put(each.root().name(), positions.size()));
  }

  RunOrder.Shipped shipped(String root) {
    if (!(positions.get(root) instanceof Integer position)) {
      throw new DiagnosticException(
          "Unknown root " + root,
          "The saved plan has it, and this estate no longer does. Plan again.");
    }
    return order.roots().get(position);
  }

  @Override
  public PlanResult plan(PlanJob job) {
    try {
      return (PlanResult)
          value(repeat("plan", new RootTask.MakePlan(job), () -> unlock(job.root(), null)));
    } catch (Stopped e) {
      return new PlanResult(null, List.of(), List.of());
    }
  }

  @Override
  public Stored read(RootDescription root, List<RootView> upstreams) {
    return (Stored) ask("read", new RootTask.ReadState(root, upstreams));
  }

  /** For a task that changes nothing. */
  Object ask(String kind, RootTask task) {
    return value(repeat(kind, task, () -> {}));
  }

  @Override
  public boolean hold(RootPlan plan, Headway headway, List<StateRead> reads) {
    JobResult result =
        repeat("hold", new RootTask.Hold(plan, reads), () -> unlock(plan.root(), plan.saved()));
    RootTask.Grip grip = (RootTask.Grip) value(result);
    if (grip != RootTask.Grip.REFUSED) {
      held.put(
          plan.name(),
          new Holding(plan, grip == RootTask.Grip.BOUND ? result.worker() : null, null));
    }
    return grip != RootTask.Grip.REFUSED;
  }

  /** Any failure is this root's alone, so that the others finish. */
  @Override
  public PassResult apply(PassJob job) {
    String root = job.plan().name();
    try {
      String stem = stem("pass", root);
      int number = counts.getOrDefault("pass " + root, 0);
      for (int attempt = 0, knocks = 0; attempt < TRIES; attempt++) {
        Holding holding = requireNonNull(held.get(root));
        // Each try may take the lock twice.
        RootTask task =
            new RootTask.MakePass(
                job, "call-" + stem, 2 * (number * TRIES + attempt), holding.lost());
        switch (send(stem + "-" + attempt, "pass", task, holding.worker())) {
          case JobDispatch.Finished(JobResult result) -> {
            PassResult passed = (PassResult) value(result);
            // Nobody keeps a local state's lock once its first holder is gone.
            if (!job.plan().saved().backendType().equals("local")) {
              held.put(root, new Holding(holding.plan(), holding.worker(), null));
            }
            return passed;
          }
          case JobDispatch.WorkerLost(String worker) ->
              held.put(root, new Holding(holding.plan(), null, worker));
          case JobDispatch.NotBegun _ -> {
            if (holding.worker() != null && ++knocks == KNOCKS) {
              silent.add(Queues.of(holding.worker()));
              held.put(root, new Holding(holding.plan(), null, holding.worker()));
            }
          }
        }
      }
      throw exhausted(root);
    } catch (DiagnosticException e) {
      report.accept(root, e.diagnostics());
    } catch (Stopped e) {
      // It is listed as not attempted.
    }
    return new PassResult(
        false, false, job.headway(), ApplyAccount.NOTHING, NameMap.of(), Duration.ZERO);
  }

  @Override
  public boolean release(String root) {
    if (!(held.remove(root) instanceof Holding holding)) {
      return true;
    }
    try {
      if (holding.worker() instanceof String worker) {
        String stem = stem("release", root);
        for (int attempt = 0; attempt < KNOCKS; attempt++) {
          if (send(
                  stem + "-" + attempt,
                  "release",
                  new RootTask.Release(holding.plan().root(), null),
                  worker)
              instanceof JobDispatch.Finished(JobResult result)) {
            return (Boolean) value(result);
          }
        }
      }
      unlock(holding.plan().root(), holding.plan().saved());
      return true;
    } catch (DiagnosticException e) {
      report.accept(root, e.diagnostics());
      return false;
    }
  }

  private void unlock(RootDescription root, @Nullable SavedPlan plan) {
    ask(
        "release",
        new RootTask.Release(
            root,
            plan == null ? null : new BackendChoice(plan.backendType(), plan.backendSettings())));
  }

  /** Tries a task until some worker has done it. */
  private JobResult repeat(String kind, RootTask task, Runnable afterLoss) {
    String stem = stem(kind, task.root().name());
    for (int attempt = 0; attempt < TRIES; attempt++) {
      switch (send(stem + "-" + attempt, kind, task, null)) {
        case JobDispatch.Finished(JobResult result) -> {
          return result;
        }
        case JobDispatch.WorkerLost _ -> afterLoss.run();
        case JobDispatch.NotBegun _ -> {}
      }
    }
    throw exhausted(task.root().name());
  }

  private static DiagnosticException exhausted(String root) {
    return new DiagnosticException(
        "No worker finished with the root " + root,
        "It was tried "
            + TRIES
            + " times, and each time its worker stopped answering. The workers' own output may say"
            + " why.");
  }

  private String stem(String kind, String root) {
    shipped(root);
    return kind
        + "-"
        + positions.get(root)
        + "-"
        + counts.merge(kind + " " + root, 1, Integer::sum);
  }

  private JobDispatch.Tried send(String key, String kind, RootTask task, @Nullable String holder) {
    String name = task.root().name();
    RunOrder.Shipped root = shipped(name);
    boolean again = replay.reach(key);
    // Long work waits in the pool's queue for whoever is free. Short work must not wait behind it.
    boolean lengthy = task instanceof RootTask.MakePlan || task instanceof RootTask.MakePass;
    boolean pooled = lengthy && holder == null && root.localFolders().isEmpty();
    String worker = holder;
    Crew crew = pools.require(root);
    while (worker == null && !pooled) {
      worker = pools.require(root).next(kind, root.localFolders());
    }
    String queue =
        worker == null
            ? new Queues(version, RunOrder.poolOf(root.root())).roots()
            : Queues.of(worker);
    RootJob job =
        new RootJob(
            key,
            order.brief(),
            Stream.concat(root.files().stream(), written.getOrDefault(name, List.of()).stream())
                .toList(),
            root.localFolders(),
            task);

    Semaphore room = inFlight.computeIfAbsent(queue, _ -> new Semaphore(IN_FLIGHT, true));
    JobDispatch.Tried tried;
    room.acquireUninterruptibly();
    try {
      if (lengthy && !again && key.endsWith("-0") && context.cancellation().isRequested()) {
        throw new Stopped();
      }
      tried =
          dispatch.send(
              job,
              queue,
              pooled
                  ? Duration.ZERO
                  : silent.contains(queue) ? BRIEF_KNOCK : order.brief().patience(),
              again,
              pooled ? () -> pools.check(root) : () -> {});
    } finally {
      room.release();
    }
    switch (tried) {
      case JobDispatch.Finished(JobResult result) -> {
        silent.remove(Queues.of(result.worker()));
        result
            .secrets()
            .forEach(secret -> context.secrets().add(Value.of(secret).withMarks(Marks.SENSITIVE)));
        if (result.written() instanceof Parcel.Sent files) {
          written.merge(
              name,
              List.of(files),
              (old, more) -> Stream.concat(old.stream(), more.stream()).toList());
        }
      }
      case JobDispatch.WorkerLost(String lost) -> {
        crew.forget(lost);
        silent.add(Queues.of(lost));
      }
      case JobDispatch.NotBegun _ -> Stream.ofNullable(worker).forEach(crew::forget);
    }
    return tried;
  }

  private static Object value(JobResult result) {
    if (result.value() == null) {
      throw new DiagnosticException(result.errors());
    }
    return result.value();
  }
}
