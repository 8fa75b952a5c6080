package dev.loam.cli.setup;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;

/** {@code loam get} */
public final class GetCommand implements Command {
  private static final Flag UPDATE =
      Flag.toggle("update", "Fetch installed modules again, in their newest allowed versions.");

  @Override
  public Usage usage() {
    return Usage.of(
            "Install the modules that the configuration calls. \"loam init\" does this too.",
            UPDATE,
            Flags.TEST_DIRECTORY,
            Flags.JSON_EVENTS,
            Flags.NO_COLOR)
        .with(Flags.VARIABLES);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    Setup setup = new Setup(context, arguments);
    setup.installModules(arguments.isOn(UPDATE), () -> {});
    context.report(setup.project().diagnostics().list());
    return 0;
  }
}
