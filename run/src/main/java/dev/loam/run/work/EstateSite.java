package dev.loam.run.work;

import dev.loam.config.tree.Configuration;
import dev.loam.engine.task.Slots;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.event.EstateObserver;
import dev.loam.plugins.SharedSchemas;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.Project;
import dev.loam.run.project.ProjectOptions;
import dev.loam.run.project.RootContext;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the roots that run in this process share. */
public final class EstateSite {
  private final RootContext outer;
  private final ProjectOptions options;
  private final EstateObserver observer;
  private final @Nullable Slots slots;
  private final int mostProviders;
  private final Semaphore providers;
  private final SharedSchemas schemas = new SharedSchemas();
  private final Set<Consumer<Runnable>> guards = ConcurrentHashMap.newKeySet();

  /**
   * @param outer the estate's own folder and environment
   * @param oneBound whether the options' parallelism is for all roots together, and not for each
   */
  public EstateSite(
      RootContext outer,
      ProjectOptions options,
      boolean oneBound,
      int mostProviders,
      EstateObserver observer) {
    this.outer = outer;
    this.options = options;
    this.observer = observer;
    this.mostProviders = mostProviders;
    slots = oneBound ? new Slots(options.parallelism()) : null;
    providers = new Semaphore(mostProviders, true);
    if (outer.variable("TF_DATA_DIR") instanceof String data && Path.of(data).isAbsolute()) {
      throw new DiagnosticException(
          "TF_DATA_DIR names one folder for all roots",
          "Each root needs a data folder of its own. Unset it, or give a relative path.");
    }
    outer.guardExit(exit -> {
      Runnable guarded = exit;
      for (Consumer<Runnable> guard : guards) {
        Runnable inner = guarded;
        guarded = () -> guard.accept(inner);
      }
      guarded.run();
    });
  }

  public RootContext outer() {
    return outer;
  }

  public Path directory() {
    return outer.workingDirectory();
  }

  public RootSite open(RootDescription root) {
    return new RootSite(this, root);
  }

  /** For the manifest's expressions. */
  public FunctionTable functions() {
    return BuiltinFunctions.table(
        new FunctionContext(directory(), outer.homeDirectory(), false, null, FunctionTable.EMPTY));
  }

  ProjectOptions options() {
    return options;
  }

  EstateObserver observer() {
    return observer;
  }

  SharedSchemas schemas() {
    return schemas;
  }

  Set<Consumer<Runnable>> guards() {
    return guards;
  }

  Slots slots() {
    return slots != null ? slots : new Slots(options.parallelism());
  }

  /**
   * Waits until the root's providers fit under the limit, and ends them afterwards. A root takes
   * all its places at once, so that no two can each hold what the other needs.
   */
  public <T> T withProviders(Project project, Configuration configuration, Supplier<T> work) {
    Set<ProviderAddress> used = new HashSet<>();
    configuration
        .modules()
        .values()
        .forEach(
            module -> module.resources().values().forEach(block -> used.add(block.provider())));
    used.removeIf(provider -> provider.source().isBuiltIn());
    long unused =
        project.lock().providers().keySet().stream()
            .filter(source -> used.stream().noneMatch(each -> each.source().equals(source)))
            .count();
    int places = Math.clamp(used.size() + unused, 1, mostProviders);
    providers.acquireUninterruptibly(places);
    try {
      return work.get();
    } finally {
      try {
        project.plugins().stop();
      } finally {
        providers.release(places);
      }
    }
  }

  /** Does the work for every item at once. */
  public static <T, R> List<R> each(Collection<T> items, java.util.function.Function<T, R> work) {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      return items.stream()
          .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
