package dev.loam.run.estate;

import dev.loam.run.manifest.RootDescription;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSurvey;
import dev.loam.storage.format.SavedPlan;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * Whoever does the work of an estate's plan or apply: this process, or workers on other machines.
 */
public interface Workforce {
  /** {@code here} finds the roots in this process's folder. */
  Estate estate(Supplier<Estate> here);

  /** {@code here} chooses among them by this process's flags and files. */
  List<String> chosen(Supplier<List<String>> here);

  RootRunner runner(Collection<RootSurvey> loaded);

  /** A root's part of a saved plan, under that root's keys. */
  byte[] seal(RootDescription root, SavedPlan plan);

  SavedPlan unseal(RootDescription root, byte[] sealed, String path);

  /** Writes a file for the user. */
  void deliver(String path, byte[] content) throws IOException;
}
