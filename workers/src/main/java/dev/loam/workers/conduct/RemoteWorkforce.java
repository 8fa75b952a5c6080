package dev.loam.workers.conduct;

import static java.util.Objects.requireNonNull;

import dev.loam.run.estate.Estate;
import dev.loam.run.estate.Workforce;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSurvey;
import dev.loam.storage.format.SavedPlan;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.job.StoreNames;
import dev.loam.workers.job.Telling;
import dev.loam.workers.store.RunStore;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the command is given on the conductor, in the place of this process's own work. */
record RemoteWorkforce(
    RunOrder order,
    RunStore store,
    EstateSite site,
    RemoteRunner runner,
    Pools pools,
    RunTranscript transcript,
    boolean resumed)
    implements Workforce {
  /** Refuses the run before anything starts, if a chosen root has no worker. */
  @Override
  public Estate estate(Supplier<Estate> here) {
    if (!resumed) {
      Map<String, List<RunOrder.Shipped>> byPool =
          requireNonNull(order.chosen()).stream()
              .map(runner::shipped)
              .collect(
                  Collectors.groupingBy(
                      each -> RunOrder.poolOf(each.root()), TreeMap::new, Collectors.toList()));
      EstateSite.each(byPool.values(), roots -> roots.stream().map(pools::require).toList());
    }
    return Estate.of(site, order.roots().stream().map(RunOrder.Shipped::root).toList());
  }

  @Override
  public List<String> chosen(Supplier<List<String>> here) {
    return requireNonNull(order.chosen());
  }

  @Override
  public RootRunner runner(Collection<RootSurvey> loaded) {
    return runner;
  }

  @Override
  public byte[] seal(RootDescription root, SavedPlan plan) {
    return (byte[]) runner.ask("seal", new RootTask.Seal(root, plan));
  }

  @Override
  public SavedPlan unseal(RootDescription root, byte[] sealed, String path) {
    return (SavedPlan) runner.ask("unseal", new RootTask.Unseal(root, sealed, path));
  }

  @Override
  public void deliver(String path, byte[] content) {
    transcript.tell(
        "saved", List.of(new Telling.Saved(path, store.add(StoreNames.KEPT + "-plan", content))));
  }
}
