package dev.loam.workers.root;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Plan;
import dev.loam.model.state.Intent;
import dev.loam.run.estate.LocalWorkforce;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.BackendRecord;
import dev.loam.run.project.Project;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.Whereabouts;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.LocalRunner;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSite;
import dev.loam.run.work.RootSurvey;
import dev.loam.run.work.RootView;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.StateStore;
import dev.loam.values.NameMap;
import dev.loam.workers.job.Frontend;
import dev.loam.workers.job.OutputCollector;
import dev.loam.workers.job.RootJob;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.parcel.FolderCopy;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Lease;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One root on this worker: for one job, or from its lock to its release if that lock cannot pass to
 * another.
 */
final class RootDesk implements Whereabouts, GuardedStore.Terms {
  private final Premises premises;
  private final RunStore store;
  private final RootJob opening;
  private final FolderCopy copy;
  private final OutputCollector output = new OutputCollector();
  private final Frontend.Sitting sitting;
  private final EstateSite site;
  private final LocalRunner runner;
  private volatile Lease lease;
  private volatile @Nullable GuardedStore guarded;
  private volatile @Nullable String calls;
  private volatile @Nullable List<Diagnostic> heldBack;
  private volatile int turn;
  private volatile boolean leaves;
  private boolean holds;

  RootDesk(Premises premises, RunStore store, RootJob job, Lease lease) {
    this.premises = premises;
    this.store = store;
    this.lease = lease;
    opening = job;
    Path directory = Path.of(job.brief().directory());
    boolean runs =
        job.task() instanceof RootTask.MakePlan
            || job.task() instanceof RootTask.Hold
            || job.task() instanceof RootTask.MakePass;
    copy =
        FolderCopy.create(
            premises.copies(), directory + "\n" + (runs ? job.task().root().name() : ""));
    try {
      copy.unpack(store, job.files(), directory);
      sitting =
          premises
              .frontend()
              .open(
                  job.brief(),
                  copy.copyOf(directory),
                  job.brief().over(premises.environment()),
                  this,
                  InputStream.nullInputStream(),
                  output);
      site = sitting.site(this::observe);
      runner = new LocalRunner(site);
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  /** Does what {@code init} would. */
  void prepare() {
    for (String folder : opening.localFolders()) {
      if (!Files.exists(StoreNames.Home.marker(folder, store.run()))) {
        throw new DiagnosticException(
            "The worker cannot see a local state",
            premises.worker() + " does not see the client's " + folder + ".");
      }
    }
    RootDescription root = opening.task().root();
    if (!(opening.task() instanceof RootTask.Release
        || opening.task() instanceof RootTask.Seal
        || opening.task() instanceof RootTask.Unseal)) {
      try (RootSite open = site.open(root)) {
        premises.providers().furnish(open);
      }
    }
    // Only the pool's workers may have the credentials that setting up its backend takes.
    if (root.pool() != null) {
      try (RootSite open = site.open(root)) {
        Project project = open.project();
        if (BackendRecord.read(open) == null
            && project.backendBlock(project.root()) instanceof BackendBlock block) {
          BackendRecord.write(
              open,
              BackendChoice.written(block, project),
              RootSurvey.backend(open, project.root()));
        }
      } catch (DiagnosticException e) {
        throw new DiagnosticException(root.locate(e.diagnostics()));
      }
    }
    copy.remember();
  }

  RootContext context() {
    return sitting.context();
  }

  FolderCopy copy() {
    return copy;
  }

  /** Whether it must stay open for the jobs to come. */
  boolean holds() {
    return holds;
  }

  List<Telling> printed() {
    List<Telling> taken = new ArrayList<>();
    sitting.atRest(() -> taken.addAll(output.take()));
    return taken;
  }

  Object perform(RootTask task, Lease current) {
    lease = current;
    return switch (task) {
      case RootTask.MakePlan(RootRunner.PlanJob job) -> runner.plan(job);
      case RootTask.ReadState(RootDescription root, List<RootView> upstreams) ->
          runner.read(root, upstreams);
      case RootTask.Hold hold -> hold(hold);
      case RootTask.MakePass pass -> pass(pass);
      case RootTask.Release _ when holds -> letGo();
      case RootTask.Release release -> {
        LeftLock.free(site, release, this);
        yield true;
      }
      case RootTask.Seal(RootDescription root, SavedPlan plan) ->
          new LocalWorkforce(site).seal(root, plan);
      case RootTask.Unseal(RootDescription root, byte[] sealed, String path) -> {
        try {
          yield new LocalWorkforce(site).unseal(root, sealed, path);
        } catch (FormatException e) {
          throw new DiagnosticException(
              "Cannot read " + path,
              "It cannot be used as the plan of an estate: " + e.getMessage() + ".");
        }
      }
    };
  }

  private RootTask.Grip hold(RootTask.Hold task) {
    holds = true;
    if (!runner.hold(task.plan(), RootRunner.Headway.none(task.plan()), task.reads())) {
      letGo();
      return RootTask.Grip.REFUSED;
    }
    if (!requireNonNull(guarded).isLoose()) {
      return RootTask.Grip.BOUND;
    }
    leaves = true;
    letGo();
    return RootTask.Grip.LOOSE;
  }

  boolean letGo() {
    holds = false;
    return runner.release(opening.task().root().name());
  }

  private RootRunner.PassResult pass(RootTask.MakePass task) {
    RootRunner.PassJob job = task.job();
    calls = task.calls();
    if (holds) {
      return runner.apply(job);
    }
    turn = task.turn();
    leaves = true;
    RootRunner.Headway headway = job.headway();
    ApplyAccount earlier = ApplyAccount.NOTHING;
    if (task.lost() != null) {
      Takeover takeover = Takeover.of(site, store, task);
      try (EstateObserver.OfRoot view =
          sitting.view().begin(job.plan().name(), EstateObserver.Activity.CHECKING)) {
        view.diagnostics(job.plan().root().locate(takeover.diagnostics()));
      }
      headway = takeover.headway();
      earlier = takeover.account();
      if (takeover.diagnostics().stream().anyMatch(Diagnostic::isError)) {
        return new RootRunner.PassResult(
            false, false, headway, earlier, NameMap.of(), Duration.ZERO);
      }
      turn = task.turn() + 1;
    }
    try {
      if (!holdAgain(job.plan(), headway)) {
        return new RootRunner.PassResult(
            false, false, headway, earlier, NameMap.of(), Duration.ZERO);
      }
      RootRunner.PassResult result =
          runner.apply(
              new RootRunner.PassJob(
                  job.plan(),
                  job.stage(),
                  job.kept(),
                  job.pressed(),
                  headway,
                  job.disturbed(),
                  job.planned(),
                  job.stored(),
                  job.unawaited(),
                  job.retry()));
      return new RootRunner.PassResult(
          result.succeeded(),
          result.finished(),
          result.headway(),
          earlier.then(result.account()),
          result.outputs(),
          result.avoidableWaits());
    } finally {
      letGo();
    }
  }

  /** The first hold has told all that there is to tell, unless this one fails. */
  private boolean holdAgain(RootPlan plan, RootRunner.Headway headway) {
    List<Diagnostic> found = new CopyOnWriteArrayList<>();
    heldBack = found;
    boolean held = runner.hold(plan, headway, List.of());
    heldBack = null;
    if (!held) {
      try (EstateObserver.OfRoot view =
          sitting.view().begin(plan.name(), EstateObserver.Activity.CHECKING)) {
        view.diagnostics(found);
      }
    }
    return held;
  }

  private EstateObserver.OfRoot observe(String root, EstateObserver.Activity activity) {
    EstateObserver.OfRoot view = sitting.view().begin(root, activity);
    List<Diagnostic> quiet = heldBack;
    return new EstateObserver.OfRoot() {
      @Override
      public void on(Event event) {
        if (event instanceof Event.ProvisionerStarted) {
          note(event.address(), Resumption.Deed.PROVISION);
          lease.require();
        } else if (event instanceof Event.Failed && lease.isFresh()) {
          note(event.address(), Resumption.Deed.FAIL);
        }
        view.on(event);
      }

      @Override
      public void diagnostics(List<Diagnostic> found) {
        if (quiet == null) {
          view.diagnostics(found);
        } else {
          quiet.addAll(found);
        }
      }

      @Override
      public void savedPlan(Plan plan) {
        if (quiet == null) {
          view.savedPlan(plan);
        }
      }

      @Override
      public void notice(String message) {
        view.notice(message);
      }

      @Override
      public void close() {
        view.close();
      }
    };
  }

  private void note(ObjectAddress address, Resumption.Deed deed) {
    if (calls instanceof String stem) {
      lease.require();
      store.add(stem, new Resumption.Noted(address, deed));
    }
  }

  @Override
  public Path original(Path folder) {
    return copy.original(folder);
  }

  @Override
  public StateStore guard(StateStore state, StateUse access) {
    if (!access.lock() && !access.writes()) {
      return state;
    }
    if (turn > 0 && !access.lock()) {
      throw GuardedStore.cannotTakeOver();
    }
    GuardedStore wrapped = new GuardedStore(state, access, this);
    guarded = wrapped;
    return wrapped;
  }

  @Override
  public String run() {
    return store.run();
  }

  @Override
  public int turn() {
    return turn;
  }

  @Override
  public boolean leaves() {
    return leaves;
  }

  @Override
  public void awaitHeartbeat() {
    lease.require();
  }

  @Override
  public void beforeCall(Intent call) {
    note(call.address(), Resumption.Deed.valueOf(call.kind().name()));
  }

  /** {@code keep} leaves the files, which may be all that there is of some work. */
  void close(boolean keep) {
    letGo();
    sitting.close();
    if (keep) {
      premises
          .log()
          .accept(
              "The files of the root "
                  + opening.task().root().name()
                  + ", which could not be sent back, are kept in "
                  + copy.top()
                  + ".");
    } else {
      copy.close();
    }
  }
}
