package dev.loam.install.site;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs a few jobs at a time. */
public final class Parallel {
  private static final int AT_ONCE = 8;

  private Parallel() {}

  /** Hands over the results in the order of the items, then throws the failures of all together. */
  public static <T, R> void forEach(
      Collection<T> items, Function<T, R> job, BiConsumer<T, R> results) {
    Diagnostics failures = new Diagnostics();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(AT_ONCE, Thread.ofVirtual().factory())) {
      Map<T, CompletableFuture<R>> running = new LinkedHashMap<>();
      items.forEach(
          item -> running.put(item, CompletableFuture.supplyAsync(() -> job.apply(item), threads)));
      running.forEach((item, result) -> {
        try {
          results.accept(item, result.join());
        } catch (CompletionException e) {
          if (!(e.getCause() instanceof DiagnosticException failure)) {
            throw e;
          }
          failures.addAll(failure.diagnostics());
        }
      });
    }
    failures.throwIfErrors();
  }
}
