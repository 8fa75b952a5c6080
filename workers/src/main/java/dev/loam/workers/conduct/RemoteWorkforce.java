package dev.loam.workers.conduct;
import java.util.Collection;
import java.util.stream.Collectors;
import dev.loam.run.estate.Estate;
import dev.loam.run.work.EstateSite;
import java.util.List;
import java.util.Map;
import dev.loam.workers.root.ProviderSupply;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSurvey;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.job.RunOrder;
import dev.loam.workers.store.RunStore;
import dev.loam.storage.format.SavedPlan;
import dev.loam.workers.job.StoreNames;
import java.util.function.Supplier;
import dev.loam.workers.job.Telling;
import java.util.TreeMap;
import dev.loam.run.estate.Workforce;
import static java.util.Objects.requireNonNull;

/** What the command is given on the conductor, in the place of this process's own work. */
record RemoteWorkforce(RunOrder order, RunStore store, EstateSite site, RemoteRunner runner, Pools pools, RunTranscript transcript,  boolean resumed) implements Workforce {
  /** Refuses the run before anything starts, if a chosen root has no worker. */
  @Override
  public Estate estate(Supplier<Estate> here) {
    if (!resumed) {
      Map<String, List<RunOrder.Shipped>> byPool = requireNonNull(order.chosen()).stream().map(runner::shipped).collect(Collectors.groupingBy(each -> RunOrder.poolOf(each.root()), TreeMap::new, Collectors.toList()));
      EstateSite.each(byPool.values(), roots -> roots.stream().map(pools::require).toList());
    }
    return Estate.of(site, order.roots().stream().map(RunOrder.Shipped::root).toList());
  }

  @Override
  public List<String> chosen(Supplier<List<String>> here) { return requireNonNull(order.chosen()); }

  @Override
  public RootRunner runner(Collection<RootSurvey> loaded) { return runner; }

  @Override
  public byte[] seal(RootDescription root, SavedPlan plan) { return (byte[]) runner.ask("seal", new RootTask.Seal(root, plan)); }

  @Override
  public SavedPlan unseal(RootDescription root, byte[] sealed, String path) { return (SavedPlan) runner.ask("unseal", new RootTask.Unseal(root, sealed, path)); }

  @Override
  public void deliver(String path, byte[] content) {
    transcript.tell("saved", List.of(new Telling.Saved(path, store.add(StoreNames.KEPT + "-plan", content))));
  }
}
