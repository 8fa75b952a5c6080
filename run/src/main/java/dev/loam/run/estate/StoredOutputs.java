package dev.loam.run.estate;

import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootView;
import dev.loam.run.work.RootLink;
import dev.loam.model.state.OutputValue;
import static java.util.Objects.requireNonNull;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.stream.Stream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.CompletionException;
import dev.loam.values.NameMap;
/** Reads the outputs of some roots, with all hidden that comes from a sensitive one upstream. */
public final class StoredOutputs {
  private StoredOutputs() {}

  public static Map<String, NameMap<OutputValue>> of(Estate estate, RootRunner runner, List<String> chosen) {
    Set<String> needed = estate.order().closure(chosen);
    Map<String, CompletableFuture<RootView>> views = new HashMap<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (String name : estate.sorted().stream().filter(needed::contains).toList()) {
        // In a cycle, a root does without those that come later.
        List<CompletableFuture<RootView>> upstreams = estate.links(name).stream().map(RootLink::upstream).distinct().flatMap(each -> Stream.ofNullable(views.get(each))).toList();
        views.put(name, CompletableFuture.supplyAsync(() -> runner.read(estate.root(name).root(), upstreams.stream().map(CompletableFuture::join).toList()).view(), threads));
      }
      Map<String, NameMap<OutputValue>> outputs = new LinkedHashMap<>();
      chosen.forEach(name -> outputs.put(name, requireNonNull(views.get(name)).join().after()));
      return outputs;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
