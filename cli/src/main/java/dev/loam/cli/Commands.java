package dev.loam.cli;

import dev.loam.cli.setup.GetCommand;
import dev.loam.cli.setup.InitCommand;
import dev.loam.cli.context.Command;
import dev.loam.cli.inspect.OutputCommand;
import dev.loam.cli.inspect.ShowCommand;
import dev.loam.cli.inspect.VersionCommand;
import dev.loam.cli.run.ApplyCommand;
import dev.loam.cli.run.PlanCommand;
import dev.loam.cli.run.RefreshCommand;
import dev.loam.cli.run.ValidateCommand;
import dev.loam.cli.state.StateDismissCommand;
import dev.loam.cli.state.StateListCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands by name. A command's class is loaded only when it is asked for. */
final class Commands {
  /** In the order of the help. A name of two words belongs to a group. */
  static final List<String> NAMES =
      List.of(
          "init",
          "validate",
          "plan",
          "apply",
          "destroy",
          "get",
          "output",
          "refresh",
          "show",
          "state dismiss",
          "state list",
          "version");

  private Commands() {}

  static @Nullable Command named(String name) {
    return switch (name) {
      case "apply" -> new ApplyCommand(false);
      case "destroy" -> new ApplyCommand(true);
      case "get" -> new GetCommand();
      case "init" -> new InitCommand();
      case "output" -> new OutputCommand();
      case "plan" -> new PlanCommand();
      case "refresh" -> new RefreshCommand();
      case "show" -> new ShowCommand();
      case "state dismiss" -> new StateDismissCommand();
      case "state list" -> new StateListCommand();
      case "validate" -> new ValidateCommand();
      case "version" -> new VersionCommand();
      default -> null;
    };
  }

  /** The commands in a group; the empty group holds them all. */
  static List<String> in(String group) {
    return NAMES.stream().filter(name -> group.isEmpty() || name.startsWith(group + " ")).toList();
  }
}
