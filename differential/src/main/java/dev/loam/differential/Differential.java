package dev.loam.differential;

import dev.loam.differential.Trial.Finding;
import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.KnownDifferences;
import dev.loam.differential.generate.Generator;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.run.ComparedEngine;
import dev.loam.differential.run.LoamEngine;
import dev.loam.differential.run.PeerAnswers;
import dev.loam.differential.run.PeerEngine;
import dev.loam.differential.run.Runner;
import dev.loam.testprovider.DriftingProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** The entry point of {@code scripts/differential}. The status is 1 if a history differs. */
public final class Differential {
  private record Report(long seed, List<String> notes, Optional<Finding> finding) {}

  static final String REATTACH = "TF_REATTACH_PROVIDERS";

  private final Options options;
  private final Trial trial;
  private final boolean isOpenTofu;
  private final AtomicBoolean stopped = new AtomicBoolean();

  private Differential(Options options, Path scratch) throws IOException, InterruptedException {
    this.options = options;
    Map<String, String> environment = new HashMap<>();
    environment.put("PATH", System.getenv().getOrDefault("PATH", "/usr/bin:/bin"));
    environment.put("HOME", scratch.toString());
    environment.put("CHECKPOINT_DISABLE", "1");
    environment.put(
        "TF_CLI_CONFIG_FILE", Files.createFile(scratch.resolve("empty.tfrc")).toString());
    // A peer's run is short, and collecting its garbage is a good part of it.
    environment.put("GOGC", "off");
    if (options.drifts()) {
      environment.put(REATTACH, DriftingProvider.listen(scratch.resolve("provider")));
    }
    ComparedEngine peer = new PeerEngine(options.peer(), Map.copyOf(environment));
    String version = peer.run(scratch, List.of("version")).out().lines().findFirst().orElse("");
    isOpenTofu = version.startsWith("OpenTofu");
    environment.put("LOAM_DIALECT", isOpenTofu ? "opentofu" : "terraform");
    Set<Aspect> ignored = new HashSet<>(options.ignored());
    if (isOpenTofu) {
      // The peers' JSON disagrees on these, and loam's is Terraform's in both dialects.
      ignored.addAll(List.of(Aspect.RELEVANT_ATTRIBUTES, Aspect.PLAN_CHECKS, Aspect.STATE_CHECKS));
    }
    trial =
        new Trial(
            new PeerAnswers(
                new Runner(peer, scratch), version, options.folder().resolve("answers")),
            new Runner(new LoamEngine(Map.copyOf(environment)), scratch),
            ignored,
            new KnownDifferences(isOpenTofu, options.doubted()));
    System.out.println("Comparing with " + version);
  }

  public static void main(String[] arguments)
      throws IOException, InterruptedException, ExecutionException {
    if (List.of(arguments).contains("-help")) {
      System.out.print(Options.USAGE);
      return;
    }
    int status = 2;
    Path scratch = Files.createTempDirectory("differential").toRealPath();
    try {
      Options options = Options.parse(List.of(arguments));
      if (options.serves()) {
        String setting = DriftingProvider.listen(scratch.resolve("provider"));
        System.out.println("export " + REATTACH + "='" + setting + "'");
        Thread.currentThread().join();
      }
      status = new Differential(options, scratch).run() ? 0 : 1;
    } catch (IllegalArgumentException | IOException e) {
      System.err.print(e.getMessage() + "\n" + Options.USAGE);
    } finally {
      Runner.delete(scratch);
    }
    System.exit(status);
  }

  private boolean run() throws IOException, InterruptedException, ExecutionException {
    Map<String, Integer> counts = new TreeMap<>();
    Map<String, List<Long>> seedsByKind = new TreeMap<>();
    int done = 0;
    int agreed = 0;
    int inARow = 0;
    try (ExecutorService pool = Executors.newFixedThreadPool(options.jobs())) {
      List<Future<Optional<Report>>> reports =
          options.seeds().stream().map(seed -> pool.submit(() -> examine(seed))).toList();
      try {
        for (Future<Optional<Report>> future : reports) {
          if (future.get().orElse(null) instanceof Report report) {
            report.notes().forEach(note -> counts.merge(note, 1, Integer::sum));
            if (report.finding().orElse(null) instanceof Finding finding) {
              seedsByKind
                  .computeIfAbsent(finding.kind(), _ -> new ArrayList<>())
                  .add(report.seed());
              show(report.seed(), finding);
              inARow = 0;
            } else {
              agreed++;
              inARow++;
            }
            if (++done % 25 == 0) {
              System.out.println(agreed + " of " + done + " agree so far");
            }
          }
        }
      } finally {
        stopped.set(true);
      }
    }
    counts.forEach((note, count) -> System.out.printf("%6d %s%n", count, note));
    seedsByKind.forEach((kind, seeds) -> System.out.println("Differs in " + kind + " " + seeds));
    System.out.println(
        agreed + " of " + done + " histories agree, the last " + inARow + " in a row.");
    return agreed == done;
  }

  private Optional<Report> examine(long seed) {
    if (stopped.get()) {
      return Optional.empty();
    }
    List<String> notes = new ArrayList<>();
    List<HistoryStep> history =
        Generator.history(seed, isOpenTofu).stream()
            .map(step -> options.drifts() ? step.providedBy(DriftingProvider.SOURCE) : step)
            .toList();
    Optional<Finding> finding = trial.run(history, notes);
    if (finding.isPresent() && !options.keepsGoing()) {
      stopped.set(true);
    }
    return Optional.of(
        new Report(seed, notes, options.shrinks() ? finding.map(trial::shrink) : finding));
  }

  private void show(long seed, Finding finding) throws IOException {
    Reproduction reproduction = new Reproduction(finding, options.peer(), options.drifts());
    Path folder =
        options
            .folder()
            .resolve(
                (isOpenTofu ? "tofu-" : "terraform-") + (options.drifts() ? "drift-" : "") + seed);
    reproduction.save(folder);
    System.out.printf(
        "%nSeed %d differs in step %d %s; see %s%n%s%s",
        seed,
        finding.history().size(),
        finding.history().getLast().flags(),
        folder,
        reproduction.differences(),
        options.shrinks() ? reproduction.listing() : "");
  }
}
