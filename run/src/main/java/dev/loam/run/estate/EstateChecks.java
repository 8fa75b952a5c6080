package dev.loam.run.estate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.BackendBlock;
import dev.loam.config.tree.Configuration;
import dev.loam.config.variables.VariableArgument;
import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.source.Suggestions;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootSurvey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what keeps an estate as a whole from being planned. */
public final class EstateChecks {
  private EstateChecks() {}

  /** Cycles, and states with two writers. */
  public static List<Diagnostic> of(Estate estate) {
    List<Diagnostic> found = new ArrayList<>();
    for (RootSurvey survey : estate.roots()) {
      if (estate.owner(survey.address()) instanceof String first
          && !first.equals(survey.root().name())) {
        Range here = statePlace(estate, survey);
        found.add(
            Diagnostic.error(
                "Two roots write one state",
                "%s (%s) and %s (%s) both keep their state at %s, so each would destroy the other's objects. Give each a key, a path or a workspace of its own."
                    .formatted(
                        first,
                        requireNonNullElse(
                            statePlace(estate, estate.root(first)),
                            estate.root(first).root().folder()),
                        survey.root().name(),
                        requireNonNullElse(here, survey.root().folder()),
                        survey.address()),
                here));
      }
    }
    for (Set<String> cycle : estate.order().cycles()) {
      String start = cycle.iterator().next();
      List<RootLink> steps = steps(estate.order().chain(start, start, cycle), estate::links);
      found.add(cycle(steps).withRange(range(estate, steps.getFirst())));
    }
    return found;
  }

  static List<RootLink> steps(
      List<String> chain, java.util.function.Function<String, List<RootLink>> links) {
    return IntStream.range(0, chain.size())
        .mapToObj(i ->
            links.apply(chain.get(i)).stream()
                .filter(link -> link.upstream().equals(chain.get((i + 1) % chain.size())))
                .findFirst()
                .orElseThrow())
        .toList();
  }

  static Diagnostic cycle(List<RootLink> steps) {
    return Diagnostic.error(
        "Dependency cycle between roots",
        steps.stream()
            .map(link ->
                "\n  %s %s %s (%s)"
                    .formatted(
                        link.reader(),
                        link.kind() == RootLink.Kind.AFTER ? "comes after" : "reads",
                        link.upstream(),
                        link.place()))
            .collect(
                Collectors.joining(
                    "",
                    "Each of these waits for the next, so none can go first.\n",
                    "\n\n"
                        + "To have a root read another's state as it is now, without waiting, name"
                        + " that root in its \"as_stored\" in "
                        + EstateManifest.NAME
                        + ".")));
  }

  private static @Nullable Range range(Estate estate, RootLink link) {
    RootSurvey reader = estate.root(link.reader());
    return reader.remotes().stream()
        .filter(remote -> remote.block().toString().equals(link.through()))
        .map(RootSurvey.Remote::range)
        .findFirst()
        .orElse(entry(estate, reader));
  }

  private static @Nullable Range statePlace(Estate estate, RootSurvey survey) {
    return !survey.root().ownData()
            && survey.root().backendConfig().isEmpty()
            && survey.configuration() instanceof Configuration configuration
            && configuration.root().backend() instanceof BackendBlock block
        ? survey.root().locate(block.range())
        : entry(estate, survey);
  }

  private static @Nullable Range entry(Estate estate, RootSurvey survey) {
    int line = survey.root().line();
    return estate.manifest() instanceof SourceFile file
        ? new Range(file, file.lineStart(line), file.lineStart(line) + file.line(line).length())
        : null;
  }

  /** Throws where the manifest does not suit a root's configuration. */
  static void manifest(Estate estate) {
    Diagnostics problems = new Diagnostics();
    // One block may cover folders that differ, so its constants go to those that declare them.
    Map<Integer, Set<String>> declaredByBlock = new HashMap<>();
    for (RootSurvey survey : estate.roots()) {
      if (survey.configuration() instanceof Configuration configuration) {
        declaredByBlock
            .computeIfAbsent(survey.root().line(), _ -> new HashSet<>())
            .addAll(configuration.root().variables().keySet());
      }
    }
    for (RootSurvey survey : estate.roots()) {
      RootDescription root = survey.root();
      if (!survey.problems().isEmpty()
          || !(survey.configuration() instanceof Configuration configuration)) {
        continue;
      }
      Set<String> declared = configuration.root().variables().keySet();
      Stream.concat(
              root.variables().keySet().stream()
                  .filter(name -> !requireNonNull(declaredByBlock.get(root.line())).contains(name)),
              root.linked().stream().map(LinkedVariable::name))
          .filter(name -> !declared.contains(name))
          .forEach(name ->
              problems.error(
                  "Value for an undeclared variable",
                  "The configuration in %s has no variable %s.%s"
                      .formatted(
                          root.folder(), Literals.quote(name), Suggestions.hint(name, declared)),
                  entry(estate, survey)));
      BackendBlock block = configuration.root().backend();
      if (block == null && root.backend() == null && !root.backendConfig().isEmpty()) {
        problems.error(
            "backend_config without a backend",
            "The configuration in "
                + root.folder()
                + " has no backend block. Add one, or name the type here, as in backend = \"s3\".",
            entry(estate, survey));
      }
      if (block != null && root.backend() != null && !block.type().equals(root.backend())) {
        problems.error(
            "Invalid backend",
            "The configuration has a backend of the type \"%s\", at %s."
                .formatted(block.type(), root.locate(block.range())),
            entry(estate, survey));
      }
      for (LinkedVariable variable : root.linked()) {
        variable.sources().forEach(source -> checkOutput(estate, variable, source, problems));
      }
    }
    problems.throwIfErrors();
  }

  private static void checkOutput(
      Estate estate, LinkedVariable variable, LinkedVariable.Source source, Diagnostics problems) {
    RootSurvey upstream = estate.root(source.root());
    if (source.output() instanceof String output
        && upstream.problems().isEmpty()
        && upstream.configuration() instanceof Configuration configuration
        && !configuration.root().outputs().containsKey(output)
        && !variable.text().matches("(?s).*\\b(try|can)\\(.*")) {
      SourceFile file = requireNonNull(estate.manifest());
      problems.error(
          "No such output",
          "The root %s has no output %s.%s"
              .formatted(
                  source.root(),
                  Literals.quote(output),
                  Suggestions.hint(output, configuration.root().outputs().keySet())),
          new Range(
              file,
              file.lineStart(variable.line()),
              file.lineStart(variable.line()) + file.line(variable.line()).length()));
    }
  }

  /** Throws for a {@code -var} that no root could take. */
  public static void requireDeclared(Estate estate, List<VariableArgument> given) {
    Set<String> declared = new HashSet<>();
    estate.roots().stream()
        .flatMap(survey -> Stream.ofNullable(survey.configuration()))
        .forEach(each -> declared.addAll(each.root().variables().keySet()));
    for (VariableArgument argument : given) {
      if (argument instanceof VariableArgument.Assignment(String text)
          && text.indexOf('=') > 0
          && text.split("=", 2)[0] instanceof String name
          && !declared.contains(name)) {
        throw new DiagnosticException(
            "Value for an undeclared variable",
            Literals.quote(name)
                + " is set by -var, but no root has a variable of that name."
                + Suggestions.hint(name, declared));
      }
    }
  }
}
