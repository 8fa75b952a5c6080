package dev.loam.workers;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Cancellation;
import dev.loam.run.project.RootContext;
import dev.loam.storage.store.LockInfo;
import dev.loam.workers.conduct.Conductor;
import dev.loam.workers.job.Frontend;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.root.JobDesks;
import dev.loam.workers.root.Premises;
import dev.loam.workers.root.ProviderSupply;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.store.SharedStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.Duties;
import dev.loam.workers.temporal.JobWorkflow;
import dev.loam.workers.temporal.Queues;
import dev.loam.workers.temporal.Receipt;
import dev.loam.workers.temporal.RunWorkflow;
import dev.loam.workers.temporal.Ticket;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityInfo;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.failure.ApplicationFailure;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code loam worker}: serves one pool until it is asked to stop. */
public final class EstateWorker implements Duties {
  /** Jobs that are sent to one worker mostly wait or are brief, and must never be kept from it. */
  private static final int ACTIVITIES = 1000;

  private final Cluster cluster;
  private final SharedStore stores;
  private final Queues queues;
  private final Premises premises;
  private final int roots;
  private final JobDesks desks;
  private final AtomicInteger conducting = new AtomicInteger();
  private volatile boolean leaving;

  public EstateWorker(
      Cluster cluster,
      SharedStore stores,
      Queues queues,
      int roots,
      RootContext context,
      Frontend frontend,
      Consumer<String> log) {
    if (!(context.cacheDirectory() instanceof Path cache)) {
      throw new DiagnosticException(
          "A worker needs a folder of its own", "Set HOME or XDG_CACHE_HOME.");
    }
    this.cluster = cluster;
    this.stores = stores;
    this.queues = queues;
    this.roots = roots;
    // No later process has this name, so none is taken for one that held a lock.
    String name =
        LockInfo.user().replaceFirst(".*@", "")
            + "-"
            + ProcessHandle.current().pid()
            + "-"
            + UUID.randomUUID().toString().substring(0, 4);
    premises =
        new Premises(
            name,
            frontend,
            context.environment(),
            cache.resolve("worker/copies"),
            new ProviderSupply(cache.resolve("worker")),
            log);
    desks = new JobDesks(premises, cluster, roots);
  }

  /**
   * Once {@code stop} is requested, it finishes the jobs that it has, and takes no more from the
   * pool.
   */
  public void serve(Cancellation stop) {
    // A wrong bucket or missing credentials show now, and not in somebody's run.
    stores.newRun().names("");
    WorkerFactory factory = WorkerFactory.newInstance(cluster.client());
    Worker runs = poll(factory, queues.runs(), ACTIVITIES, 2);
    runs.registerWorkflowImplementationTypes(RunWorkflow.Conducted.class, JobWorkflow.OneTry.class);
    Worker pool = poll(factory, queues.roots(), roots, Math.min(roots, 4));
    poll(factory, Queues.of(premises.worker()), ACTIVITIES, 4);
    Worker presence = poll(factory, queues.presence(), 1, 1);
    cluster.ask(() -> {
      factory.start();
      return true;
    });
    premises
        .log()
        .accept(
            "The worker %s serves the pool %s, with up to %d roots at a time."
                .formatted(premises.worker(), queues.pool(), roots));

    for (long swept = System.nanoTime(); !stop.isRequested(); Pause.of(Duration.ofMillis(100))) {
      if (Pause.since(swept).toSeconds() > 30) {
        swept = System.nanoTime();
        desks.abandon(this::isOver);
      }
    }
    Stream.of(pool, presence).forEach(Worker::suspendPolling);
    while (!desks.isIdle()) {
      Pause.of(Duration.ofMillis(100));
    }
    leaving = true;
    factory.shutdown();
    while (!desks.isIdle() || conducting.get() > 0) {
      Pause.of(Duration.ofMillis(100));
    }
    desks.abandon(_ -> true);
    factory.awaitTermination(1, TimeUnit.SECONDS);
  }

  private Worker poll(WorkerFactory factory, String queue, int atOnce, int pollers) {
    Worker worker =
        factory.newWorker(
            queue,
            WorkerOptions.newBuilder()
                .setIdentity(queues.identity(premises.worker()))
                .setMaxConcurrentActivityExecutionSize(atOnce)
                .setMaxConcurrentActivityTaskPollers(pollers)
                .setMaxConcurrentWorkflowTaskPollers(4)
                .setDisableEagerExecution(true)
                // The workflows never block, but a busy machine can hold one up for longer than the
                // default second.
                .setDefaultDeadlockDetectionTimeout(60_000)
                .build());
    worker.registerActivitiesImplementations(this);
    return worker;
  }

  /**
   * A run releases nothing on a worker that it has given up, nor when it is terminated in Temporal.
   */
  private boolean isOver(String run) {
    try {
      return stores.of(run).find(StoreNames.STANDING, StoreNames.Standing.class) == null
          || cluster.client().newUntypedWorkflowStub(run).describe().getStatus()
              != WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING;
    } catch (RuntimeException e) {
      return e instanceof WorkflowNotFoundException;
    }
  }

  /** Only what was sent by this version, with this key, gets any further. */
  private <T> Receipt accept(
      Ticket ticket, Class<T> type, java.util.function.BiFunction<RunStore, T, Receipt> work) {
    RunStore store;
    T item;
    try {
      if (!ticket.version().equals(queues.version())) {
        throw new DiagnosticException(
            "The versions differ",
            "It runs loam " + queues.version() + ", and the run is of " + ticket.version() + ".");
      }
      store = stores.of(ticket.run());
      item = store.get(ticket.item(), type);
    } catch (DiagnosticException e) {
      premises.log().accept("Refused work: " + e.getMessage());
      return Receipt.refused(
          "The worker "
              + premises.worker()
              + " says: "
              + e.diagnostics().getFirst().summary()
              + ". It needs the client's version of loam, its store, and its "
              + SharedStore.KEY_VARIABLE
              + ".");
    }
    return discreetly(() -> work.apply(store, item));
  }

  /** Temporal would keep an exception's message, which may quote anything. */
  private <T> T discreetly(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      premises
          .log()
          .accept(
              e instanceof DiagnosticException
                  ? String.valueOf(e.getMessage())
                  : e + " at " + Arrays.toString(e.getStackTrace()));
      throw ApplicationFailure.newFailure(
          "See the output of the worker " + premises.worker() + ".", "LoamWorkerFailure");
    }
  }

  @Override
  public Receipt conduct(Ticket ticket) {
    ActivityInfo activity = Activity.getExecutionContext().getInfo();
    conducting.incrementAndGet();
    try {
      Receipt receipt =
          accept(
              ticket,
              RunOrder.class,
              (store, order) ->
                  new Conductor(premises, cluster, queues, store, order)
                              .conduct(activity, () -> leaving)
                          instanceof Integer status
                      ? new Receipt(Receipt.Ending.DONE, null, status.toString())
                      : Receipt.of(Receipt.Ending.GONE));
      // A run that has begun may hold locks, so it waits for a worker that can go on with it.
      if (receipt.ending() == Receipt.Ending.GONE
          || (receipt.ending() == Receipt.Ending.REFUSED && activity.getAttempt() > 1)) {
        throw ApplicationFailure.newFailure(
            "The worker " + premises.worker() + " leaves the run to another.", "LoamHandOver");
      }
      return receipt;
    } finally {
      conducting.decrementAndGet();
    }
  }

  @Override
  public Receipt work(Ticket ticket) {
    return accept(
        ticket,
        RootJob.class,
        (store, job) -> desks.work(store, job, Activity.getExecutionContext().getInfo()));
  }

  @Override
  public Receipt greet(Ticket ticket) {
    return accept(
        ticket,
        Crew.Greeting.class,
        (store, asked) ->
            Receipt.done(
                store.add(
                    "greeting",
                    new Crew.Greeting(
                        premises.worker(),
                        asked.folders().stream()
                            .filter(
                                folder -> Files.exists(StoreNames.Home.marker(folder, store.run())))
                            .collect(Collectors.toSet())))));
  }

  @Override
  public void stop(Ticket ticket) {
    discreetly(() -> {
      RunStore store = stores.of(ticket.run());
      return store.find(StoreNames.STANDING, StoreNames.Standing.class) == null
          ? ""
          : store.put(StoreNames.STANDING, StoreNames.Standing.STOPPING);
    });
  }

  @Override
  public void tidy(Ticket ticket, boolean wholly) {
    discreetly(() -> {
      RunStore store = stores.of(ticket.run());
      // A worker with another key cannot read this, and so removes nothing.
      if (store.find(StoreNames.HOME, StoreNames.Home.class) instanceof StoreNames.Home home) {
        home.removeMarkers(store.run());
        store.remove(StoreNames.STANDING::equals);
        store.remove(name -> wholly || !name.startsWith(StoreNames.KEPT));
      }
      return true;
    });
  }
}
