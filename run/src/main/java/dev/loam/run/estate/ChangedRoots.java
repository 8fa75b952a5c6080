package dev.loam.run.estate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.SourceFile;
import dev.loam.install.lock.LockFile;
import dev.loam.install.site.FailureWords;
import dev.loam.model.process.Program;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.project.RootContext;
import dev.loam.run.work.RootSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the roots whose files differ from those at a commit. */
public final class ChangedRoots {
  /** What tools leave beside a configuration. */
  private static final Pattern TRACE =
      Pattern.compile("(^|/)(\\.terraform[^/]*|[^/]*\\.tfstate[^/]*|[^/]*\\.tfplan)(/|$)");

  private final Estate estate;
  private final Path top;
  private final Set<Path> folders;

  private ChangedRoots(Estate estate) {
    this.estate = estate;
    top = Path.of(git(estate.site().directory(), "rev-parse", "--show-toplevel").strip());
    folders =
        estate.roots().stream()
            .map(survey -> survey.site().workingDirectory())
            .collect(Collectors.toSet());
  }

  /** Compares the working tree with the commit at which it left {@code reference}. */
  public static Set<String> since(Estate estate, String reference) {
    if (reference.isBlank() || reference.startsWith("-")) {
      throw new DiagnosticException(
          "Invalid value for -changed", "It must name a git branch, tag or commit.");
    }
    return new ChangedRoots(estate).find(reference.strip());
  }

  private Set<String> find(String reference) {
    String base = git(top, "merge-base", reference, "HEAD").strip();
    List<Path> changed =
        Stream.concat(
                names(git(top, "diff", "--name-only", "--no-renames", "-z", base, "--"))
                    .filter(name -> name.endsWith(LockFile.NAME) || !TRACE.matcher(name).find()),
                names(git(top, "ls-files", "--others", "--exclude-standard", "-z"))
                    .filter(name -> !TRACE.matcher(name).find()))
            .map(top::resolve)
            .toList();
    Path manifest = real(estate.site().directory().resolve(EstateManifest.NAME));
    Predicate<RootDescription> redescribed =
        changed.contains(manifest) ? differsFrom(base, manifest) : _ -> false;
    return estate.roots().stream()
        .filter(survey -> redescribed.test(survey.root()) || touches(survey, changed))
        .map(survey -> survey.root().name())
        .collect(Collectors.toSet());
  }

  private static Stream<String> names(String listing) {
    return Arrays.stream(listing.split("\0")).filter(name -> !name.isEmpty());
  }

  /** If the old manifest cannot be read, every root counts. */
  private Predicate<RootDescription> differsFrom(String base, Path manifest) {
    try {
      SourceFile old =
          new SourceFile(
              EstateManifest.NAME, git(top, "show", base + ":" + top.relativize(manifest)));
      Set<List<Object>> before =
          EstateManifest.read(old, estate.site().directory(), estate.site().functions()).stream()
              .map(ChangedRoots::essence)
              .collect(Collectors.toSet());
      return root -> !before.contains(essence(root));
    } catch (DiagnosticException e) {
      return _ -> true;
    }
  }

  /** A description without its line numbers. */
  private static List<Object> essence(RootDescription root) {
    return Arrays.asList(
        root.name(),
        root.folder(),
        String.valueOf(root.workspace()),
        String.valueOf(root.backend()),
        root.backendConfig(),
        root.varFiles(),
        root.environment(),
        root.variables(),
        root.linked().stream().map(each -> List.of(each.name(), each.text())).toList(),
        root.scope(),
        root.after().keySet(),
        root.asStored());
  }

  private boolean touches(RootSurvey survey, List<Path> changed) {
    Path folder = survey.site().workingDirectory();
    RootDescription root = survey.root();
    Set<Path> places = new HashSet<>(List.of(folder));
    Stream.of(
            Stream.ofNullable(survey.configuration())
                .flatMap(each -> each.modules().values().stream())
                .map(ModuleConfig::directory),
            survey.site().project().variables().files().stream(),
            root.backendConfig().stream().filter(each -> !each.contains("=")),
            survey.reads().files().stream().filter(name -> !name.contains("\0")))
        .flatMap(each -> each)
        .map(folder::resolve)
        .forEach(path -> addWithLinks(path.normalize(), places));
    // The roots that share a folder often keep each one's variable file in it.
    Set<Path> others =
        estate.roots().stream()
            .map(RootSurvey::root)
            .filter(other -> other.folder().equals(root.folder()))
            .flatMap(other ->
                Stream.concat(
                    other.varFiles().stream(),
                    other.backendConfig().stream().filter(each -> !each.contains("="))))
            .map(name -> folder.resolve(name).normalize())
            .filter(path ->
                !path.getFileName().toString().matches("terraform\\.tfvars.*|.*\\.auto\\.tfvars.*"))
            .collect(Collectors.toSet());
    return changed.stream()
        .anyMatch(file ->
            places.contains(file)
                || (!others.contains(file)
                    && !file.endsWith(EstateManifest.NAME)
                    && isWithin(file, places)));
  }

  /** A folder counts with all below it, apart from other roots. */
  private boolean isWithin(Path file, Set<Path> places) {
    for (Path above = file.getParent(); above != null; above = above.getParent()) {
      if (places.contains(above) || folders.contains(above)) {
        return places.contains(above);
      }
    }
    return false;
  }

  private void addWithLinks(Path path, Set<Path> places) {
    places.add(path);
    places.add(real(path));
    try (Stream<Path> entries = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
      for (Path entry : entries.toList()) {
        if (Files.isSymbolicLink(entry)) {
          // The first is for a link whose target was deleted.
          places.add(real(path).resolve(Files.readSymbolicLink(entry)).normalize());
          places.add(real(entry));
        } else if (Files.isDirectory(entry)
            && !entry.getFileName().toString().startsWith(".")
            && !folders.contains(entry)) {
          addWithLinks(entry, places);
        }
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot tell what has changed", FailureWords.sentence(e));
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  private String git(Path folder, String... words) {
    RootContext context = estate.site().outer();
    try {
      return new String(
          Program.of(
                  Stream.concat(Stream.of("git"), Stream.of(words)).toList(),
                  folder,
                  context.environment())
              .run(context.cancellation())
              .orThrow(),
          UTF_8);
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot tell what has changed",
          FailureWords.sentence(e)
              + " -changed needs a git repository whose history reaches the commit that it names.");
    }
  }
}
