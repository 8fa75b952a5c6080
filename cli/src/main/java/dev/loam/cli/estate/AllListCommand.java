package dev.loam.cli.estate;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.explain.RootSummary;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.EstateChecks;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.views.cause.CauseText;
import dev.loam.views.json.RootsJson;
import dev.loam.views.text.RootListText;
import java.util.List;
import java.util.stream.Collectors;

/** {@code loam all list} and {@code loam all graph} */
public final class AllListCommand implements Command {
  private final boolean graph;

  public AllListCommand(boolean graph) {
    this.graph = graph;
  }

  @Override
  public Usage usage() {
    return (graph
            ? Usage.of("Print the roots and their links in the DOT language.")
            : Usage.of(
                "List the roots in this folder, with their states and links. No backend or module"
                    + " source is reached.",
                Flags.JSON))
        .with(EstateFlags.CHOOSING);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Estate estate = EstateFlags.load(EstateFlags.quietSite(context, arguments), arguments);
    List<String> chosen = EstateFlags.chosen(estate, arguments);
    List<RootSummary> roots = chosen.stream().map(estate::summary).toList();
    if (graph) {
      RootListText.graph(context.terminal(), roots);
    } else if (arguments.isOn(Flags.JSON)) {
      RootsJson.list(context.terminal(), roots);
    } else {
      RootListText.list(context.terminal(), roots);
    }
    String broken =
        chosen.stream()
            .map(estate::root)
            .filter(survey -> !survey.problems().isEmpty())
            .map(survey ->
                "\n  "
                    + survey.root().name()
                    + ": "
                    + survey.problems().getFirst().summary()
                    + CauseText.place(survey.problems().getFirst().range()))
            .collect(Collectors.joining());
    if (!broken.isEmpty()) {
      context.notice(
          Diagnostic.warning(
              "Some roots have errors",
              "So their links may be incomplete. \"loam all validate\" says more." + broken));
    }
    if (roots.stream()
        .anyMatch(root -> root.state() == null && estate.root(root.name()).problems().isEmpty())) {
      context.notice(
          Diagnostic.warning(
              "Some backends' settings are incomplete",
              "No link can lead to those roots yet. Give them their backend_config and var_files in"
                  + " "
                  + EstateManifest.NAME
                  + ", or initialise them."));
    }
    List<Diagnostic> errors = EstateChecks.of(estate);
    context.report(errors);
    return errors.isEmpty() ? 0 : 1;
  }
}
