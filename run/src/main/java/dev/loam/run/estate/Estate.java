package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Digraph;
import dev.loam.config.load.ConfigFiles;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.explain.RootSummary;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.manifest.RootFolders;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootSurvey;
import dev.loam.values.NameMap;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The roots in a folder, and the links that their files show. Nothing outside is reached to find
 * them.
 */
public final class Estate {
  private final EstateSite site;
  private final Map<String, RootSurvey> roots = new TreeMap<>(NameMap.ORDER);
  private final Map<String, String> byAddress = new HashMap<>();
  private final Map<String, List<RootLink>> links = new HashMap<>();
  private final Digraph<String> order = new Digraph<>();
  private final @Nullable SourceFile manifest;

  private Estate(EstateSite site, List<RootSurvey> surveys, @Nullable SourceFile manifest) {
    this.site = site;
    this.manifest = manifest;
    surveys.forEach(survey -> roots.put(survey.root().name(), survey));
    roots.forEach((name, survey) -> {
      order.add(name);
      if (survey.address() instanceof String address) {
        byAddress.putIfAbsent(address, name);
      }
    });
    roots.forEach((name, survey) -> {
      links.put(name, findLinks(survey));
      links(name).forEach(link -> order.require(name, link.upstream()));
    });
  }

  /** Throws for a mistake in the manifest. */
  public static Estate load(EstateSite site) {
    if (!Files.exists(site.directory().resolve(EstateManifest.NAME))) {
      return new Estate(site, discover(site), null);
    }
    Diagnostics problems = new Diagnostics();
    SourceFile manifest = ConfigFiles.onDisk(site.directory()).read(EstateManifest.NAME, problems);
    problems.throwIfErrors();
    Estate estate =
        new Estate(
            site,
            survey(
                site,
                EstateManifest.read(requireNonNull(manifest), site.directory(), site.functions())),
            manifest);
    EstateChecks.manifest(estate);
    return estate;
  }

  /** For roots that were found elsewhere. */
  public static Estate of(EstateSite site, List<RootDescription> roots) {
    return new Estate(site, survey(site, roots), null);
  }

  private static List<RootSurvey> survey(EstateSite site, List<RootDescription> roots) {
    return EstateSite.each(roots, root -> RootSurvey.of(site.open(root)));
  }

  private static List<RootSurvey> discover(EstateSite site) {
    List<RootSurvey> folders =
        survey(
            site,
            RootFolders.withConfiguration(site.directory()).stream()
                .map(RootDescription::of)
                .toList());
    Set<String> called = new HashSet<>();
    for (RootSurvey folder : folders) {
      if (folder.configuration() instanceof Configuration configuration) {
        configuration.modules().values().stream()
            .skip(1)
            .map(module -> folder.root().file(module.directory()))
            .forEach(name -> called.add(name.isEmpty() ? "." : name));
      }
    }
    List<RootSurvey> found =
        folders.stream()
            .filter(folder -> !called.contains(folder.root().folder()))
            // A folder that cannot be read may be a root, and must not vanish from the estate
            // unremarked.
            .filter(folder ->
                RootFolders.hasTraces(folder.site().workingDirectory())
                    || RootFolders.mayHaveBackend(
                        folder.configuration(), !folder.problems().isEmpty()))
            .toList();
    if (found.isEmpty()) {
      throw new DiagnosticException(
          "No roots",
          "No folder in "
              + site.directory()
              + " has a backend, a lock file or a state. List the roots in "
              + EstateManifest.NAME
              + ", or run \"loam all\" in a folder above them.");
    }
    return found;
  }

  private List<RootLink> findLinks(RootSurvey survey) {
    RootDescription root = survey.root();
    Set<RootLink> found = new LinkedHashSet<>();
    for (RootSurvey.Remote remote : survey.remotes()) {
      if (awaited(root, remote.address()) instanceof String upstream) {
        found.add(
            new RootLink(
                root.name(),
                upstream,
                RootLink.Kind.DATA,
                remote.block().toString(),
                remote.range().toString()));
      }
    }
    root.linked()
        .forEach(variable ->
            variable.sources().stream()
                .filter(source -> !root.asStored().contains(source.root()))
                .forEach(source ->
                    found.add(
                        new RootLink(
                            root.name(),
                            source.root(),
                            RootLink.Kind.VARIABLE,
                            variable.name(),
                            EstateManifest.place(variable.line())))));
    root.after()
        .forEach((upstream, line) ->
            found.add(
                new RootLink(
                    root.name(), upstream, RootLink.Kind.AFTER, "", EstateManifest.place(line))));
    return List.copyOf(found);
  }

  /**
   * The root whose state that is, unless the reader takes it as it is stored, as it does its own.
   */
  @Nullable String awaited(RootDescription reader, @Nullable String address) {
    return owner(address) instanceof String root
            && !root.equals(reader.name())
            && !reader.asStored().contains(root)
        ? root
        : null;
  }

  public @Nullable String owner(@Nullable String address) {
    return address == null ? null : byAddress.get(address);
  }

  public EstateSite site() {
    return site;
  }

  /** By name. */
  public Collection<RootSurvey> roots() {
    return Collections.unmodifiableCollection(roots.values());
  }

  public RootSurvey root(String name) {
    return requireNonNull(roots.get(name), name);
  }

  public List<RootLink> links(String reader) {
    return links.getOrDefault(reader, List.of());
  }

  /** Each after those that it reads, as far as cycles allow. */
  public List<String> sorted() {
    return order.sorted();
  }

  public Set<String> withUpstreams(Collection<String> names) {
    return order.closure(names);
  }

  public RootSummary summary(String name) {
    RootSurvey survey = root(name);
    Set<RootSummary.Tie> ties = new LinkedHashSet<>();
    links(name)
        .forEach(link ->
            ties.add(
                new RootSummary.Tie(
                    link.kind() == RootLink.Kind.AFTER
                        ? RootSummary.Kind.AFTER
                        : RootSummary.Kind.READS,
                    link.upstream(),
                    link.place())));
    for (RootSurvey.Remote remote : survey.remotes()) {
      String place = remote.range().toString();
      if (!(remote.address() instanceof String address)) {
        ties.add(
            new RootSummary.Tie(RootSummary.Kind.UNRESOLVED, remote.block().toString(), place));
      } else if (awaited(survey.root(), address) == null) {
        ties.add(
            owner(address) instanceof String owner
                ? new RootSummary.Tie(RootSummary.Kind.AS_STORED, owner, place)
                : new RootSummary.Tie(RootSummary.Kind.OUTSIDE, address, place));
      }
    }
    survey
        .root()
        .linked()
        .forEach(variable ->
            variable.sources().stream()
                .map(LinkedVariable.Source::root)
                .filter(survey.root().asStored()::contains)
                .forEach(root ->
                    ties.add(
                        new RootSummary.Tie(
                            RootSummary.Kind.AS_STORED,
                            root,
                            EstateManifest.place(variable.line())))));
    return new RootSummary(
        name, survey.root().folder(), survey.workspace(), survey.address(), List.copyOf(ties));
  }

  Digraph<String> order() {
    return order;
  }

  @Nullable SourceFile manifest() {
    return manifest;
  }
}
