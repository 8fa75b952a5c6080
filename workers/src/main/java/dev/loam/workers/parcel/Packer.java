package dev.loam.workers.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.site.FailureWords;
import dev.loam.run.estate.Estate;
import dev.loam.run.work.RootSurvey;
import dev.loam.values.codec.Hashes;
import dev.loam.workers.store.BlobRef;
import dev.loam.workers.store.RecordWire;
import dev.loam.workers.store.RunStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends the files that roots need. What several share is sent once. For one thread. */
public final class Packer {
  /** What tools leave beside a configuration, and states, which never travel. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "\\.git|\\.terraform|\\.terragrunt-cache|\\.loam-run-.*|.*\\.tfstate(\\..*)?");

  /** {@code links} are the targets of the symbolic links in it. */
  private record Packed(Parcel.Sent sent, List<Path> links) {}

  private final RunStore store;
  private final Set<Path> apart = new HashSet<>();
  private final Map<Path, Packed> packed = new HashMap<>();
  private final Map<String, BlobRef> byContent = new HashMap<>();

  /** {@code storeFolder} may lie within the estate. */
  public Packer(RunStore store, Estate estate, @Nullable Path storeFolder) {
    this.store = store;
    Stream.ofNullable(storeFolder).forEach(apart::add);
    for (RootSurvey root : estate.roots()) {
      apart.add(root.site().workingDirectory());
      apart.add(root.site().dataDirectory());
    }
  }

  /** Its folder, its modules, the files that it names, and what {@code init} recorded. */
  public List<Parcel.Sent> root(RootSurvey survey, Path estate) {
    Path folder = survey.site().workingDirectory();
    Path data = survey.site().dataDirectory();
    List<String> modules =
        survey.configuration() instanceof Configuration configuration
            ? configuration.modules().values().stream().map(ModuleConfig::directory).toList()
            : List.of();
    return send(
        Stream.of(
                Stream.of(estate.resolve(survey.root().folder())),
                Stream.of("terraform.tfstate", "environment", "modules", "loam").map(data::resolve),
                Stream.of(
                        modules.stream(),
                        survey.site().project().variables().files().stream(),
                        survey.root().backendConfig().stream().filter(each -> !each.contains("=")),
                        survey.reads().files().stream())
                    .flatMap(each -> each)
                    .filter(name -> !name.matches("(?s)[/~].*|.*\0.*"))
                    .map(folder::resolve)
                    .filter(path -> !path.normalize().startsWith(data)))
            .flatMap(each -> each)
            .toList());
  }

  /** Paths that do not exist are passed over, so that whoever needs them can say so. */
  public List<Parcel.Sent> send(List<Path> paths) {
    Set<Parcel.Sent> sent = new LinkedHashSet<>();
    Set<Path> seen = new HashSet<>();
    Deque<Path> left = new ArrayDeque<>(paths);
    while (left.poll() instanceof Path path) {
      if (!seen.add(path) || !Files.exists(path)) {
        continue;
      }
      try {
        // The way there must lead to the same place in the copy.
        Path reached = requireNonNull(path.getRoot());
        for (Path name : path) {
          Path next = reached.resolve(name);
          if (Files.isSymbolicLink(next)) {
            sent.add(post(reached, List.of(link(next, name.toString()))));
          }
          reached = next.toRealPath();
        }
        if (!packed.containsKey(reached)) {
          packed.put(reached, pack(reached));
        }
        sent.add(requireNonNull(packed.get(reached)).sent());
        left.addAll(requireNonNull(packed.get(reached)).links());
      } catch (IOException e) {
        throw new DiagnosticException("Cannot send " + path.normalize(), FailureWords.sentence(e));
      }
    }
    return List.copyOf(sent);
  }

  private Packed pack(Path place) throws IOException {
    Path folder = Files.isDirectory(place) ? place : requireNonNull(place.getParent());
    List<Parcel.Content> contents = new ArrayList<>();
    List<Path> links = new ArrayList<>();
    long size = 0;
    Deque<Path> left = new ArrayDeque<>(List.of(place));
    while (left.poll() instanceof Path path) {
      String name = folder.relativize(path).toString();
      if (Files.isSymbolicLink(path)) {
        if (Files.exists(path)) {
          contents.add(link(path, name));
          links.add(path.toRealPath());
        }
      } else if (Files.isDirectory(path)) {
        contents.add(new Parcel.Content(name, Parcel.Form.FOLDER, new byte[0]));
        try (Stream<Path> entries = Files.list(path)) {
          entries
              .filter(entry ->
                  !apart.contains(entry)
                      && !LEFT_OUT.matcher(entry.getFileName().toString()).matches())
              .sorted()
              .forEach(left::add);
        }
      } else if (Files.isRegularFile(path)) {
        size += Files.size(path);
        if (size > Parcel.LARGEST) {
          throw Parcel.tooLarge(place);
        }
        contents.add(Parcel.Content.of(path, name));
      }
    }
    return new Packed(post(folder, contents), links);
  }

  private static Parcel.Content link(Path link, String name) throws IOException {
    return new Parcel.Content(name, Parcel.Form.LINK, link.toRealPath().toString().getBytes(UTF_8));
  }

  private Parcel.Sent post(Path folder, List<Parcel.Content> contents) {
    Parcel parcel = new Parcel(contents);
    byte[] bytes = RecordWire.encode(parcel);
    return new Parcel.Sent(
        folder.toString(),
        byContent.computeIfAbsent(
            Hashes.sha256(bytes, bytes.length), _ -> store.add("files", parcel)));
  }
}
