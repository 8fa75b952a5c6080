package dev.loam.workers.client;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.run.project.RootContext;
import dev.loam.storage.disk.RealDisk;
import dev.loam.workers.job.Pause;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.parcel.Parcel;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.Receipt;
import dev.loam.workers.temporal.RunWorkflow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Shows a run from its start, gives it the user's answers, and takes its files. */
public final class RunFollower {
  /** The user's terminal. */
  public interface Screen {
    void print(boolean error, byte[] bytes);

    /** A remark about the run that is no part of its output. */
    void remark(String text);

    /** The next line with its end, or nothing if the input has ended. */
    byte[] readLine();
  }

  private final Cluster cluster;
  private final RunStore store;
  private final RootContext context;
  private final Screen screen;
  private final boolean starter;
  private volatile int question = -1;
  private CompletableFuture<Boolean> reading = CompletableFuture.completedFuture(true);
  private boolean undelivered;

  /** For the {@code starter}, the end of its input is an answer. Others just watch on. */
  public RunFollower(
      Cluster cluster, RunStore store, RootContext context, Screen screen, boolean starter) {
    this.cluster = cluster;
    this.store = store;
    this.context = context;
    this.screen = screen;
    this.starter = starter;
  }

  public void requireVersion(String version) {
    String theirs = RunList.memo(new RunList(cluster).find(store.run()), RunList.VERSION);
    if (!theirs.equals(version)) {
      throw new DiagnosticException(
          "The run is of another version of loam",
          store.run()
              + " was started by "
              + theirs
              + ", and this is "
              + version
              + ". Attach with the same one.");
    }
  }

  /** Gives the run's exit status. A request to stop is passed on to the run. */
  public int follow() {
    CompletableFuture<Receipt> end = Pause.beside(this::awaitEnd);
    StoreNames.Home home = store.find(StoreNames.HOME, StoreNames.Home.class);
    if (home == null && RunList.isOpen(new RunList(cluster).find(store.run()))) {
      throw new DiagnosticException(
          "The store lacks " + store.run(), "Give the -store that the run was started with.");
    }
    boolean stopped = false;
    long heard = System.nanoTime();
    for (int next = 0; home != null; ) {
      if (!stopped && context.cancellation().isRequested()) {
        stopped = true;
        store.put(StoreNames.STANDING, StoreNames.Standing.STOPPING);
      }
      boolean over = end.isDone();
      if (store.find(StoreNames.told(next), Telling.Batch.class) instanceof Telling.Batch batch) {
        next++;
        heard = System.nanoTime();
        for (Telling item : batch.items()) {
          if (item instanceof Telling.Ended(int status)) {
            return finish(home, status, end);
          }
          take(item, home);
        }
      } else if (over) {
        home.removeMarkers(store.run());
        break;
      } else {
        // Only a question that is still open once all has been shown is put to the user.
        if (question >= 0 && reading.isDone() && reading.join() && !stopped) {
          reading = Pause.beside(this::answer);
        }
        Pause.after(heard);
      }
    }
    Receipt receipt = end.join();
    if (receipt.ending() == Receipt.Ending.DONE) {
      screen.remark(
          store.run()
              + " ended with status "
              + receipt.reason()
              + ". Its output has been removed from the store.");
      return Integer.parseInt(receipt.reason());
    }
    store.remove(_ -> true);
    throw receipt.ending() == Receipt.Ending.REFUSED
        ? Crew.refusal(receipt)
        : new DiagnosticException(
            "The run was terminated in Temporal",
            "Its roots may still be locked. A plan shows any lock, and recovers what was done.");
  }

  private Receipt awaitEnd() {
    while (true) {
      try {
        return cluster.receipt(store.run());
      } catch (Cluster.Unanswered e) {
        Pause.of(Duration.ofSeconds(1));
      }
    }
  }

  /** Says whether there may be more input. */
  private boolean answer() {
    byte[] line = screen.readLine();
    int number = question;
    if (number >= 0 && (starter || line.length > 0)) {
      question = -1;
      store.put(StoreNames.answer(number), line);
    }
    return starter || line.length > 0;
  }

  private void take(Telling item, StoreNames.Home home) {
    try {
      switch (item) {
        case Telling.Printed(boolean error, byte[] bytes) -> screen.print(error, bytes);
        case Telling.Asked(int number) -> question = number;
        case Telling.Answered _, Telling.Ended _ -> question = -1;
        case Telling.Saved(String path, BlobRef content) -> {
          if (!starter
              && !context.resolve(path).startsWith(context.workingDirectory())
              && !isAt(home)) {
            throw new IOException(path + " is outside this folder");
          }
          RealDisk.writePrivately(context.resolve(path), store.get(content, byte[].class));
        }
        case Telling.Wrote(Parcel.Sent files) -> {
          if (isAt(home)) {
            store
                .get(files.parcel(), Parcel.class)
                .unpack(
                    Path.of(files.folder()),
                    path ->
                        path.startsWith(home.directory()) && !path.toString().contains("/.git/")
                            ? path
                            : null);
          } else {
            screen.remark(
                "A root wrote files, which only a client in " + home.directory() + " takes.");
          }
        }
      }
    } catch (IOException e) {
      undelivered = true;
      screen.remark(
          "Cannot write what the run sent back: "
              + FailureWords.sentence(e)
              + " \"loam all attach "
              + store.run()
              + "\" tries again.");
    }
  }

  private boolean isAt(StoreNames.Home home) {
    return context.workingDirectory().equals(Path.of(home.directory()));
  }

  private int finish(StoreNames.Home home, int status, CompletableFuture<Receipt> end) {
    home.removeMarkers(store.run());
    if (undelivered) {
      return 1;
    }
    // The run is over whether or not Temporal can be told, and its workflow empties the store in
    // the end.
    Pause.until(
        Pause.beside(() -> {
          try {
            cluster.client().newUntypedWorkflowStub(store.run()).signal(RunWorkflow.SEEN);
            return end.join();
          } catch (RuntimeException e) {
            return Receipt.of(Receipt.Ending.SILENT);
          }
        }),
        Duration.ofSeconds(15));
    return status;
  }
}
