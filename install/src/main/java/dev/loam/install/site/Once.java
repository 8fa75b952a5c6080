package dev.loam.install.site;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Does each job once, however many threads ask, and gives them all its result or its failure. */
public final class Once<T> {
  private final ConcurrentMap<String, FutureTask<T>> jobs = new ConcurrentHashMap<>();

  public T get(String key, Callable<T> job) throws IOException {
    FutureTask<T> task = jobs.computeIfAbsent(key, _ -> new FutureTask<>(job));
    task.run();
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      switch (e.getCause()) {
        case IOException failure -> throw failure;
        case RuntimeException failure -> throw failure;
        case null, default -> throw new IllegalStateException(e);
      }
    }
  }
}
