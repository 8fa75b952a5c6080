package dev.loam.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.process.Children;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Providers;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ProviderSchema;
import dev.loam.model.state.RemoteStates;
import dev.loam.plugins.builtin.BuiltinProvider;
import dev.loam.plugins.builtin.BuiltinSchema;
import dev.loam.plugins.launch.Launcher;
import dev.loam.plugins.launch.ProviderSurroundings;
import dev.loam.plugins.launch.Reattachment;
import dev.loam.plugins.protocol.WireProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the installed providers as processes, and supplies the built-in one. */
public final class ProviderProcesses implements Providers, AutoCloseable {
  /** Long enough for a provider's usual exit, and too short to notice. */
  private static final Duration EXIT_PATIENCE = Duration.ofMillis(30);

  /** {@code cacheDirectory} holds schemas; with null, each run asks the providers again. */
  public record Settings(
      Path workingDirectory,
      Map<String, String> environment,
      @Nullable Path cacheDirectory,
      Log providerLog,
      Log log,
      Secrets secrets,
      RemoteStates remoteStates,
      SharedSchemas schemas) {}

  public record Executable(Path path, String version) {
    /** Copies of a release are alike, and a development build has no version of its own. */
    String identity() {
      return version.isEmpty() || version.equals("0.0.0") ? path.toString() : version;
    }
  }

  private final Settings settings;
  private final Function<ProviderSource, Executable> executables;
  private final Map<ProviderSource, ProcessPool> pools = new ConcurrentHashMap<>();
  private final Children children = new Children();

  /**
   * {@code executables} throws a {@link DiagnosticException} for a provider that is not installed.
   */
  public ProviderProcesses(Settings settings, Function<ProviderSource, Executable> executables) {
    this.settings = settings;
    this.executables = executables;
  }

  /**
   * Whether {@code TF_REATTACH_PROVIDERS} supplies this provider, so that it need not be installed.
   */
  public static boolean isReattached(ProviderSource source, Map<String, String> environment) {
    return Reattachment.find(source, environment) != null;
  }

  /**
   * Gets a process and the schema ready for the next {@link #start}. Any failure is left for that
   * to report.
   */
  public void warm(ProviderSource source) {
    if (source.isBuiltIn()) {
      return;
    }
    try {
      pool(source).warm();
    } catch (DiagnosticException e) {
      settings.log().debug(() -> "not starting " + source + " early: " + e.getMessage());
    }
  }

  @Override
  public ProviderSchema schema(ProviderSource source) {
    return source.isBuiltIn() ? BuiltinSchema.INSTANCE : pool(source).schema();
  }

  @Override
  public Provider start(ProviderSource source) {
    return source.isBuiltIn()
        ? new BuiltinProvider(settings.remoteStates())
        : new WireProvider(pool(source).take(), settings.secrets());
  }

  /** Ends every process. One that does not exit at once is killed. */
  @Override
  public void close() {
    pools.values().forEach(ProcessPool::close);
    children.end(EXIT_PATIENCE);
  }

  private ProcessPool pool(ProviderSource source) {
    ProcessPool known = pools.get(source);
    if (known != null) {
      return known;
    }
    // Finding an executable can mean hashing it, which must not hold up other providers.
    ProcessPool made = newPool(source);
    return requireNonNullElse(pools.putIfAbsent(source, made), made);
  }

  private ProcessPool newPool(ProviderSource source) {
    ProviderSurroundings surroundings =
        new ProviderSurroundings(
            settings.workingDirectory(),
            settings.environment(),
            settings.providerLog(),
            settings.log(),
            settings.secrets());
    Reattachment running = Reattachment.find(source, settings.environment());
    if (running != null) {
      return new ProcessPool(
          source.display(),
          () -> running.connect(source.display(), surroundings),
          null,
          Supplier::get);
    }
    Executable executable = executables.apply(source);
    Path path = settings.workingDirectory().resolve(executable.path()).toAbsolutePath();
    String name = (source.display() + " " + executable.version()).strip();
    Path cache = settings.cacheDirectory();
    return new ProcessPool(
        name,
        new Launcher(source, name, path, surroundings, children)::launch,
        cache == null
            ? null
            : new ProcessPool.Cached(
                new SchemaCache(cache, settings.environment(), settings.log()), path),
        load ->
            settings
                .schemas()
                .get(
                    source
                        + " "
                        + executable.identity()
                        + SchemaCache.switches(settings.environment()),
                    load));
  }
}
