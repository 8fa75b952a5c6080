package dev.loam.cli.inspect;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.install.lock.LockFile;
import dev.loam.install.site.Platform;
import dev.loam.model.Product;
import dev.loam.values.codec.Json;
import dev.loam.views.terminal.Terminal;

/** {@code loam version}. Wrappers parse the first line, so it starts as Terraform's does. */
public final class VersionCommand implements Command {
  @Override
  public Usage usage() {
    return Usage.of(
            "Show loam's version, the Terraform release that it matches, and the selected"
                + " providers.",
            Flags.JSON)
        .ignoringOperands();
  }

  @Override
  public int run(Context context, Arguments arguments) {
    LockFile lock = lockIfReadable(context);
    Terminal terminal = context.terminal();
    if (!arguments.isOn(Flags.JSON)) {
      terminal.println(
          "Terraform v"
              + Product.COMPATIBLE_VERSION
              + " (compatible; loam "
              + Product.VERSION
              + ")\non "
              + Platform.current());
      lock.providers()
          .forEach((source, selection) ->
              terminal.println("+ provider " + source + " v" + selection.version()));
      return 0;
    }
    terminal.raw(
        Json.indent(
            Json.bytes(out -> {
              out.writeStartObject()
                  .writeStringProperty("terraform_version", Product.COMPATIBLE_VERSION)
                  .writeStringProperty("loam_version", Product.VERSION)
                  .writeStringProperty("platform", Platform.current())
                  .writeObjectPropertyStart("provider_selections");
              lock.providers()
                  .forEach((source, selection) ->
                      out.writeStringProperty(source.toString(), selection.version().toString()));
              out.writeEndObject()
                  .writeBooleanProperty("terraform_outdated", false)
                  .writeEndObject();
            })));
    terminal.println("");
    return 0;
  }

  private static LockFile lockIfReadable(Context context) {
    try {
      return LockFile.read(context.workingDirectory());
    } catch (DiagnosticException e) {
      return LockFile.EMPTY;
    }
  }
}
