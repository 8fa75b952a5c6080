package dev.loam.workers.conduct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.run.Cancellation;
import dev.loam.run.estate.Workforce;
import dev.loam.run.project.Whereabouts;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootSite;
import dev.loam.workers.job.Frontend;
import dev.loam.workers.job.OutputCollector;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.parcel.FolderCopy;
import dev.loam.workers.root.Premises;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Lease;
import dev.loam.workers.temporal.Queues;
import io.temporal.activity.ActivityInfo;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the command in a copy of the estate. If its worker is lost, another runs it again from the
 * start, without doing any job twice.
 */
public final class Conductor {
  private final Premises premises;
  private final Cluster cluster;
  private final Queues queues;
  private final RunStore store;
  private final RunOrder order;
  private final Lease lease;
  private volatile @Nullable RunTranscript transcript;
  private volatile @Nullable Replay replay;
  private volatile @Nullable Cancellation cancellation;

  public Conductor(
      Premises premises, Cluster cluster, Queues queues, RunStore store, RunOrder order) {
    this.premises = premises;
    this.cluster = cluster;
    this.queues = queues;
    this.store = store;
    this.order = order;
    lease = new Lease(cluster, order.brief().patience());
  }

  /** Gives the exit status, or null if the run must be left to another conductor. */
  public @Nullable Integer conduct(ActivityInfo activity, BooleanSupplier leaving) {
    premises.log().accept(store.run() + ": conducting \"" + order.brief().command() + "\"");
    CompletableFuture<Integer> status = Pause.beside(this::run);
    Thread.startVirtualThread(() -> watch(status));
    try {
      while (!leaving.getAsBoolean() && !lease.hasEnded() && lease.renew(activity, doing())) {
        if (Pause.until(status, lease.interval()) instanceof Integer ended) {
          return ended;
        }
      }
      return null;
    } finally {
      lease.end();
      // No job can be sent any more, so this only ends a wait for an answer.
      Stream.ofNullable(cancellation).forEach(Cancellation::request);
    }
  }

  private String doing() {
    return replay instanceof Replay known && known.isStopping()
        ? "stopping"
        : transcript instanceof RunTranscript told && told.isAsking()
            ? "waiting for approval"
            : "running";
  }

  private void watch(CompletableFuture<Integer> status) {
    while (!status.isDone() && !lease.hasEnded()) {
      Pause.of(Duration.ofMillis(300));
      try {
        if (replay instanceof Replay known
            && store.find(StoreNames.STANDING, StoreNames.Standing.class)
                == StoreNames.Standing.STOPPING) {
          known.stop();
        }
      } catch (DiagnosticException e) {
        // The store may be back by the next look.
      }
      try {
        Stream.ofNullable(transcript).forEach(RunTranscript::flush);
      } catch (DiagnosticException e) {
        // The next conductor prints what this one could not send.
        lease.end();
      }
    }
  }

  private int run() {
    RunTranscript told = new RunTranscript(store, lease);
    if (told.status() instanceof Integer status) {
      return status;
    }
    Path directory = Path.of(order.brief().directory());
    int status;
    try (FolderCopy copy = FolderCopy.create(premises.copies(), store.run())) {
      copy.unpack(
          store,
          Stream.concat(
                  order.roots().stream().flatMap(root -> root.files().stream()),
                  order.files().stream())
              .distinct()
              .toList(),
          directory);
      Whereabouts whereabouts =
          new Whereabouts() {
            @Override
            public Path original(Path folder) {
              return copy.original(folder);
            }
          };
      try (Frontend.Sitting sitting =
          premises
              .frontend()
              .open(
                  order.brief(),
                  copy.copyOf(directory),
                  order.brief().over(premises.environment()),
                  whereabouts,
                  told.input(() -> lease.hasEnded() || requireNonNull(cancellation).isRequested()),
                  told.output())) {
        cancellation = sitting.context().cancellation();
        Replay earlier = new Replay(store, sitting.context().cancellation());
        replay = earlier;
        told.follow(sitting);
        transcript = told;
        status = sitting.command(site -> hire(site, sitting, told, earlier));
      }
    } catch (DiagnosticException e) {
      // A run that has begun may hold locks, so it waits for a worker that can go on with it.
      if (transcript != null || !store.names("job-").isEmpty()) {
        throw e;
      }
      told.tell(
          "failure",
          List.of(
              new Telling.Printed(
                  true,
                  ("Error: the worker "
                          + premises.worker()
                          + " cannot begin the run. "
                          + e.getMessage()
                          + "\n")
                      .getBytes(UTF_8))));
      status = 1;
    }
    told.tell("end", List.of(new Telling.Ended(status)));
    return status;
  }

  /** Such errors come in any order, so they are told as a job's output is. */
  private void report(Path directory, String root, List<Diagnostic> errors, RunTranscript told) {
    OutputCollector output = new OutputCollector();
    try (Frontend.Sitting aside =
            premises
                .frontend()
                .open(
                    order.brief(),
                    directory,
                    order.brief().environment(),
                    Whereabouts.AT_HOME,
                    InputStream.nullInputStream(),
                    output);
        EstateObserver.OfRoot view = aside.view().begin(root, EstateObserver.Activity.CHECKING)) {
      view.diagnostics(errors);
    }
    told.tell("error " + root + " " + errors.getFirst().summary(), output.take());
  }

  private Workforce hire(
      EstateSite site, Frontend.Sitting sitting, RunTranscript told, Replay earlier) {
    Pools pools =
        new Pools(
            cluster,
            store,
            queues,
            order,
            earlier.isResumed(),
            () -> earlier.isStopping() || lease.hasEnded());
    RemoteRunner runner =
        new RemoteRunner(
            order,
            queues.version(),
            new JobDispatch(cluster, store, queues, lease, told),
            pools,
            earlier,
            sitting.context(),
            (root, errors) -> report(site.directory(), root, errors, told));
    // Showing a plan takes its providers' schemas. A root whose providers cannot be had says so
    // when it is planned.
    for (RunOrder.Shipped root :
        order.chosen() == null ? List.<RunOrder.Shipped>of() : order.roots()) {
      try (RootSite open = site.open(root.root())) {
        premises.providers().furnish(open);
      } catch (DiagnosticException e) {
        premises.log().accept(store.run() + ": " + e.getMessage());
      }
    }
    return new RemoteWorkforce(order, store, site, runner, pools, told, earlier.isResumed());
  }
}
