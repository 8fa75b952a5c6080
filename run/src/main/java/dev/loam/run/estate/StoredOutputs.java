package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Output;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads roots' outputs, each once, with all hidden that comes from a sensitive one upstream. */
public final class StoredOutputs {
  private final Estate estate;
  private final RootRunner runner;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> belowSecrets = new HashSet<>();
  private final Map<String, CompletableFuture<RootRunner.Stored>> reads = new ConcurrentHashMap<>();

  public StoredOutputs(Estate estate, RootRunner runner) {
    this.estate = estate;
    this.runner = runner;
    for (String name : estate.sorted()) {
      positions.put(name, positions.size());
      if (upstreams(name).anyMatch(this::mayHoldSecrets)) {
        belowSecrets.add(name);
      }
    }
  }

  /** In a cycle, a root does without those that come later. */
  private Stream<String> upstreams(String name) {
    return estate.links(name).stream()
        .filter(link -> link.kind() != RootLink.Kind.AFTER)
        .map(RootLink::upstream)
        .distinct()
        .filter(upstream ->
            positions.getOrDefault(upstream, Integer.MAX_VALUE)
                < requireNonNull(positions.get(name)));
  }

  private boolean mayHoldSecrets(String name) {
    return belowSecrets.contains(name)
        || (estate.root(name).configuration() instanceof Configuration configuration
            && configuration.root().outputs().values().stream().anyMatch(Output::sensitive));
  }

  public RootRunner.Stored of(String name) {
    CompletableFuture<RootRunner.Stored> mine = new CompletableFuture<>();
    CompletableFuture<RootRunner.Stored> read = reads.putIfAbsent(name, mine);
    if (read == null) {
      Thread.startVirtualThread(() -> {
        try {
          mine.complete(
              runner.read(
                  estate.root(name).root(),
                  upstreams(name).filter(this::mayHoldSecrets).flatMap(this::ifReadable).toList()));
        } catch (RuntimeException | Error e) {
          mine.completeExceptionally(e);
        }
      });
    }
    try {
      return requireNonNullElse(read, mine).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The root's outputs, if some that its state does not call sensitive may have to be hidden. */
  Stream<RootView> ifHiding(String name) {
    return belowSecrets.contains(name) ? ifReadable(name) : Stream.empty();
  }

  /** Whoever runs a reader need have no right to the states further up. */
  private Stream<RootView> ifReadable(String name) {
    try {
      return Stream.of(of(name).view());
    } catch (DiagnosticException e) {
      estate
          .site()
          .outer()
          .log()
          .debug(() ->
              "cannot tell which outputs of "
                  + name
                  + " to hide: "
                  + e.diagnostics().getFirst().summary());
      return Stream.empty();
    }
  }
}
