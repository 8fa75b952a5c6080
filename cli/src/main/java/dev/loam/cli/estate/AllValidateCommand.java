package dev.loam.cli.estate;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.DisplayFlags;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.config.tree.Configuration;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.EstateChecks;
import dev.loam.run.project.Project;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootSite;
import dev.loam.storage.encryption.Encryption;
import dev.loam.views.diagnostic.DiagnosticJson;
import dev.loam.views.diagnostic.DiagnosticText;
import java.util.List;

/** {@code loam all validate} */
public final class AllValidateCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Check every root, and the links between them.", Flags.JSON, EstateFlags.MOST_PROVIDERS)
        .with(EstateFlags.CHOOSING)
        .with(DisplayFlags.DIAGNOSTICS);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Diagnostics found = new Diagnostics();
    try {
      Estate estate = EstateFlags.load(EstateFlags.quietSite(context, arguments), arguments);
      found.addAll(EstateChecks.of(estate));
      EstateSite.each(
              EstateFlags.chosen(estate, arguments),
              name -> validate(estate, estate.root(name).site()))
          .forEach(found::addAll);
    } catch (DiagnosticException e) {
      found.addAll(e.diagnostics());
    }
    if (arguments.isOn(Flags.JSON)) {
      DiagnosticJson.printValidation(context.terminal(), found.list());
    } else {
      new DiagnosticText(context.terminal()).printValidation(found.list());
    }
    return found.hasErrors() ? 1 : 0;
  }

  private static List<Diagnostic> validate(Estate estate, RootSite root) {
    Project project = root.project();
    try (root) {
      Configuration configuration = project.configuration();
      Encryption.checkLayout(configuration.root().encryption(), project.diagnostics());
      estate
          .site()
          .withProviders(
              project,
              configuration,
              () -> {
                project.engine(configuration, _ -> {}, project.diagnostics()).validate();
                return true;
              });
    } catch (DiagnosticException e) {
      project.diagnostics().addAll(e.diagnostics());
    }
    return root.root().locate(project.diagnostics().list()).stream()
        .map(each -> each.range() == null ? root.root().naming(each) : each)
        .toList();
  }

  @Override
  public void reportAsJson(Context context, List<Diagnostic> misuse) {
    DiagnosticJson.printValidation(context.terminal(), misuse);
  }
}
