package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.context.Host;
import dev.loam.cli.context.Keyboard;
import dev.loam.cli.estate.EstateFlags;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.estate.Estate;
import dev.loam.run.work.RootSite;
import dev.loam.run.work.RootSurvey;
import dev.loam.views.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** {@code loam all init} */
public final class AllInitCommand implements Command {
  private static final int AT_ONCE = 8;
  private static final String SHARED_PACKAGES = "shared-providers";

  @Override
  public Usage usage() {
    return Usage.of(
            "Initialise every root, and create missing workspaces. Nothing is asked.",
            ProviderSetup.UPGRADE,
            BackendSetup.BACKEND,
            BackendSetup.CONFIG,
            BackendSetup.RECONFIGURE,
            BackendSetup.MIGRATE,
            BackendSetup.FORCE_COPY,
            InitCommand.GET,
            ProviderSetup.PLUGIN_DIR,
            ProviderSetup.LOCKFILE,
            Flags.INPUT.unlisted())
        .with(EstateFlags.CHOOSING)
        .with(Flags.LOCKING)
        .with(DisplayFlags.DIAGNOSTICS);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Estate estate = EstateFlags.load(EstateFlags.quietSite(context, arguments), arguments);
    List<RootSurvey> roots =
        EstateFlags.chosen(estate, arguments).stream().map(estate::root).toList();
    Map<Object, CompletableFuture<Boolean>> first = new HashMap<>();
    Map<String, CompletableFuture<Boolean>> results = new LinkedHashMap<>();
    Semaphore turns = new Semaphore(AT_ONCE);
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (RootSurvey root : roots) {
        // Roots in one folder share its lock file, and the first to need a package fetches it for
        // all.
        Path folder = root.site().workingDirectory();
        List<Object> packages = packages(root);
        List<CompletableFuture<Boolean>> earlier =
            Stream.concat(Stream.of(folder), packages.stream())
                .flatMap(each -> Stream.ofNullable(first.get(each)))
                .toList();
        CompletableFuture<Boolean> result =
            CompletableFuture.supplyAsync(
                () -> {
                  earlier.forEach(CompletableFuture::join);
                  turns.acquireUninterruptibly();
                  try {
                    return initialise(context, arguments, root);
                  } finally {
                    turns.release();
                  }
                },
                threads);
        first.put(folder, result);
        packages.forEach(each -> first.putIfAbsent(each, result));
        results.put(root.root().name(), result);
      }
    }
    List<String> failed =
        results.entrySet().stream()
            .filter(each -> !each.getValue().join())
            .map(Map.Entry::getKey)
            .toList();
    if (!failed.isEmpty()) {
      throw new DiagnosticException(
          "Not every root was initialised",
          "%d of %d failed: %s.".formatted(failed.size(), roots.size(), String.join(", ", failed)));
    }
    // Wrappers look for these words.
    context.terminal().success("\nTerraform has been successfully initialized!");
    context
        .terminal()
        .println("Roots initialised: " + roots.size() + ". Next, run \"loam all plan\".");
    return 0;
  }

  private static List<Object> packages(RootSurvey root) {
    try {
      return root.site().project().lock().providers().entrySet().stream()
          .<Object>map(each -> each.getKey() + " " + each.getValue().version())
          .toList();
    } catch (DiagnosticException e) {
      // The root's own init reports it.
      return List.of();
    }
  }

  private static boolean initialise(Context outer, Arguments arguments, RootSurvey root) {
    RootSite site = root.site();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    boolean succeeded = false;
    Map<String, String> environment = new HashMap<>(site.environment());
    Host host =
        new Host(
            site.workingDirectory(),
            environment,
            InputStream.nullInputStream(),
            out,
            err,
            Keyboard.NONE,
            Host.Signals.NONE);
    try (Context context =
        new Context(host, site.workingDirectory(), outer.terminal().colour())
            .placed(site.placing())) {
      try {
        if (site.project().settings().pluginCache() == null) {
          environment.put(
              "TF_PLUGIN_CACHE_DIR", outer.dataDirectory().resolve(SHARED_PACKAGES).toString());
        }
        Arguments own = arguments(outer, arguments, root);
        context.follow(own);
        succeeded = new InitCommand().run(context, own) == 0;
      } catch (RuntimeException e) {
        context.report(site.root().locate(site.describe(e)));
      }
      succeeded &= context.release();
    }
    Terminal terminal = outer.terminal();
    synchronized (terminal) {
      terminal.println("\n── Root " + site.root().name() + " ──");
      terminal.raw(out.toByteArray());
      if (err.size() > 0) {
        terminal.error(
            terminal
                .text()
                .line("\nIn the root " + site.root().name() + ":")
                .styled(err.toString(UTF_8)));
      }
    }
    return succeeded;
  }

  /**
   * The manifest's backend settings go first. A file on the command line is named from the estate's
   * folder.
   */
  private static Arguments arguments(Context outer, Arguments arguments, RootSurvey root) {
    boolean hasBackend =
        !(root.configuration() instanceof Configuration configuration)
            || root.site().project().backendBlock(configuration.root()) != null;
    Stream<Arguments.Given> given =
        arguments.given().stream()
            .filter(each -> hasBackend || !each.flag().equals(BackendSetup.CONFIG))
            .map(each ->
                !each.value().isEmpty()
                        && (List.of(Flags.VAR_FILE, ProviderSetup.PLUGIN_DIR).contains(each.flag())
                            || (each.flag().equals(BackendSetup.CONFIG)
                                && !each.value().contains("=")))
                    ? new Arguments.Given(each.flag(), outer.resolve(each.value()).toString())
                    : each);
    return new Arguments(
            Stream.concat(
                    root.root().backendConfig().stream()
                        .map(each -> new Arguments.Given(BackendSetup.CONFIG, each)),
                    given)
                .toList(),
            List.of())
        .unasked();
  }
}
