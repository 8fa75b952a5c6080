package dev.loam.cli.estate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.FileErrors;
import dev.loam.install.site.Draft;
import dev.loam.run.manifest.EstateManifest;
import dev.loam.run.terragrunt.TerragruntImport;
import dev.loam.views.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code loam all import-terragrunt} */
public final class ImportTerragruntCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
        "Write "
            + EstateManifest.NAME
            + " for the Terragrunt units in this folder, and list what it could not carry over. It"
            + " runs terragrunt.",
        Flags.NO_COLOR);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Path file = context.resolve(EstateManifest.NAME);
    if (Files.exists(file)) {
      throw new DiagnosticException(
          EstateManifest.NAME + " already exists",
          "Move it away first, so that nothing is overwritten.");
    }
    TerragruntImport.Imported imported = new TerragruntImport(context).run();
    try {
      Draft.write(file, imported.manifest().getBytes(UTF_8));
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot write " + EstateManifest.NAME, FileErrors.reason(e) + ".");
    }
    Terminal terminal = context.terminal();
    terminal.success(
        "Wrote %s, with %d of %d units."
            .formatted(EstateManifest.NAME, imported.roots(), imported.units()));
    if (!imported.losses().isEmpty()) {
      terminal.println("\nNot carried over, as its comments also say:");
      imported.losses().forEach(loss -> terminal.println("  " + loss + "."));
    }
    terminal.println(
        "\n"
            + "Read it, since it holds the inputs' rendered values. Then run \"loam all init\" and"
            + " \"loam all plan\", which should find no changes.");
    return 0;
  }
}
