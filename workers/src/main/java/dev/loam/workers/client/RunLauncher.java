package dev.loam.workers.client;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.run.Cancellation;
import dev.loam.run.estate.Estate;
import dev.loam.run.project.BackendRecord;
import dev.loam.run.work.RootSurvey;
import dev.loam.storage.store.LockInfo;
import dev.loam.workers.job.RunBrief;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.parcel.Packer;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.store.SharedStore;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Crew;
import dev.loam.workers.temporal.Queues;
import dev.loam.workers.temporal.RunWorkflow;
import dev.loam.workers.temporal.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends an estate to the workers, and starts its run. */
public record RunLauncher(Cluster cluster, SharedStore stores, String version) {
  /**
   * Gives the store of the run that it has started.
   *
   * @param chosen null for a saved plan
   * @param files those that the command line names
   */
  public RunStore start(
      RunBrief brief, Estate estate, @Nullable List<String> chosen, List<Path> files) {
    RunStore store = stores.newRun();
    Cancellation cancellation = estate.site().outer().cancellation();
    Path directory = estate.site().directory();
    Map<String, Set<String>> local =
        estate.roots().stream()
            .collect(
                Collectors.toMap(
                    root -> root.root().name(), root -> localFolders(root, directory)));
    StoreNames.Home home =
        new StoreNames.Home(
            directory.toString(),
            local.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
    RunOrder order;
    BlobRef sent;
    try {
      String pool =
          conductingPool(
              store,
              (chosen == null || chosen.isEmpty() ? estate.sorted() : chosen)
                  .stream().map(name -> RunOrder.poolOf(estate.root(name).root())).toList(),
              chosen != null && !chosen.isEmpty());
      home.localFolders().forEach(folder -> mark(folder, store.run()));
      Packer packer = new Packer(store, estate, stores.folder());
      List<RunOrder.Shipped> roots = new ArrayList<>();
      for (RootSurvey root : estate.roots()) {
        if (cancellation.isRequested()) {
          throw new DiagnosticException(
              "Interrupted", "loam was asked to stop before the run began.");
        }
        requireNoStateLeftBehind(root);
        roots.add(
            new RunOrder.Shipped(
                root.root(),
                packer.root(root, directory),
                requireNonNull(local.get(root.root().name()))));
      }
      order = new RunOrder(brief, pool, roots, chosen, packer.send(files));
      store.put(StoreNames.HOME, home);
      store.put(StoreNames.STANDING, StoreNames.Standing.GOING);
      sent = store.put("order", order);
    } catch (RuntimeException e) {
      home.removeMarkers(store.run());
      store.remove(_ -> true);
      throw e;
    }
    String queue = new Queues(version, order.pool()).runs();
    cluster.start(
        RunWorkflow.TYPE,
        Cluster.workflow(store.run(), queue)
            .setMemo(
                Map.of(
                    RunList.COMMAND,
                    brief.command(),
                    RunList.VERSION,
                    version,
                    RunList.USER,
                    LockInfo.user())),
        new Ticket(version, store.run(), sent, queue, brief.patience().toMillis(), 0));
    return store;
  }

  /** The default pool if it has a part in the run. With {@code needed}, every one of these has. */
  private String conductingPool(RunStore store, List<String> pools, boolean needed) {
    Crew.Absent first = null;
    for (String pool :
        pools.stream()
            .distinct()
            .sorted(
                Comparator.comparing((String name) -> !name.equals(RunOrder.DEFAULT_POOL))
                    .thenComparing(name -> name))
            .toList()) {
      try {
        new Crew(cluster, store, new Queues(version, pool), null, Set.of()).muster(Set.of(), false);
        return pool;
      } catch (Crew.Absent e) {
        first = first == null ? e : first;
        if (needed) {
          break;
        }
      }
    }
    throw first != null
        ? first
        : new DiagnosticException("No roots", "There is nothing for workers to do.");
  }

  /** For a state that is yet to be written, it is the nearest folder that exists. */
  private static Set<String> localFolders(RootSurvey root, Path directory) {
    return Stream.concat(
            Stream.ofNullable(root.address()),
            root.remotes().stream().flatMap(remote -> Stream.ofNullable(remote.address())))
        .filter(address -> !address.contains("://"))
        .map(address -> nearestFolder(directory.resolve(address).normalize()).toString())
        .collect(Collectors.toSet());
  }

  private static Path nearestFolder(Path path) {
    return Files.isDirectory(path) ? path : nearestFolder(requireNonNull(path.getParent()));
  }

  private static void mark(String folder, String run) {
    try {
      Files.createFile(StoreNames.Home.marker(folder, run));
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot tell whether the workers see " + folder,
          "That takes an empty file there for the length of the run: "
              + FileErrors.reason(e)
              + ".");
    }
  }

  /** A worker would set the backend up without it, and make every object again. */
  private static void requireNoStateLeftBehind(RootSurvey root) {
    if (root.root().pool() != null
        && root.configuration() instanceof Configuration configuration
        && root.site().project().backendBlock(configuration.root()) != null
        && !root.root().file("terraform.tfstate").equals(root.address())
        && BackendRecord.read(root.site()) == null
        && (root.site().resolve("terraform.tfstate").toFile().length() > 0
            || Files.exists(root.site().resolve("terraform.tfstate.d")))) {
      throw new DiagnosticException(
          "Backend initialization required",
          "The root "
              + root.root().name()
              + " has a local state that has not been moved to its backend. Run \"loam all init"
              + " -force-copy\".");
    }
  }
}
