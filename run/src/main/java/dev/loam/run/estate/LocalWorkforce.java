package dev.loam.run.estate;

import dev.loam.run.manifest.RootDescription;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.LocalRunner;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSite;
import dev.loam.run.work.RootSurvey;
import dev.loam.storage.disk.RealDisk;
import dev.loam.storage.format.SavedPlan;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Does all the work in this process. */
public record LocalWorkforce(EstateSite site) implements Workforce {
  @Override
  public Estate estate(Supplier<Estate> here) {
    return here.get();
  }

  @Override
  public List<String> chosen(Supplier<List<String>> here) {
    return here.get();
  }

  @Override
  public RootRunner runner(Collection<RootSurvey> loaded) {
    LocalRunner runner = new LocalRunner(site);
    loaded.forEach(runner::adopt);
    return runner;
  }

  @Override
  public byte[] seal(RootDescription root, SavedPlan plan) {
    try (RootSite open = site.open(root)) {
      return open.project().state().seal(plan);
    }
  }

  @Override
  public SavedPlan unseal(RootDescription root, byte[] sealed, String path) {
    try (RootSite open = site.open(root)) {
      return open.project().state().plan(sealed, path);
    }
  }

  @Override
  public void deliver(String path, byte[] content) throws IOException {
    RealDisk.writePrivately(site.outer().resolve(path), content);
  }
}
