package dev.loam.cli;

import dev.loam.cli.console.ConsoleCommand;
import dev.loam.cli.context.Command;
import dev.loam.cli.format.FormatCommand;
import dev.loam.cli.inspect.FunctionsCommand;
import dev.loam.cli.inspect.GraphCommand;
import dev.loam.cli.inspect.ModulesCommand;
import dev.loam.cli.inspect.OutputCommand;
import dev.loam.cli.inspect.ProvidersCommand;
import dev.loam.cli.inspect.SchemaCommand;
import dev.loam.cli.inspect.ShowCommand;
import dev.loam.cli.inspect.VersionCommand;
import dev.loam.cli.run.ApplyCommand;
import dev.loam.cli.run.PlanCommand;
import dev.loam.cli.run.RefreshCommand;
import dev.loam.cli.run.ValidateCommand;
import dev.loam.cli.run.WhyCommand;
import dev.loam.cli.setup.GetCommand;
import dev.loam.cli.setup.InitCommand;
import dev.loam.cli.setup.LoginCommand;
import dev.loam.cli.setup.LogoutCommand;
import dev.loam.cli.setup.ProvidersLockCommand;
import dev.loam.cli.setup.ProvidersMirrorCommand;
import dev.loam.cli.state.ForceUnlockCommand;
import dev.loam.cli.state.ImportCommand;
import dev.loam.cli.state.StateDismissCommand;
import dev.loam.cli.state.StateIdentitiesCommand;
import dev.loam.cli.state.StateListCommand;
import dev.loam.cli.state.StateMoveCommand;
import dev.loam.cli.state.StatePullCommand;
import dev.loam.cli.state.StatePushCommand;
import dev.loam.cli.state.StateRemoveCommand;
import dev.loam.cli.state.StateReplaceProviderCommand;
import dev.loam.cli.state.StateShowCommand;
import dev.loam.cli.state.TaintCommand;
import dev.loam.cli.test.TestCommand;
import dev.loam.cli.workspace.WorkspaceDeleteCommand;
import dev.loam.cli.workspace.WorkspaceListCommand;
import dev.loam.cli.workspace.WorkspaceNewCommand;
import dev.loam.cli.workspace.WorkspaceSelectCommand;
import dev.loam.cli.workspace.WorkspaceShowCommand;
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
          "console",
          "fmt",
          "force-unlock",
          "get",
          "graph",
          "import",
          "login",
          "logout",
          "metadata functions",
          "modules",
          "output",
          "providers",
          "providers lock",
          "providers mirror",
          "providers schema",
          "refresh",
          "show",
          "state dismiss",
          "state identities",
          "state list",
          "state mv",
          "state pull",
          "state push",
          "state replace-provider",
          "state rm",
          "state show",
          "taint",
          "test",
          "untaint",
          "version",
          "why",
          "workspace delete",
          "workspace list",
          "workspace new",
          "workspace select",
          "workspace show");

  private Commands() {}

  static @Nullable Command named(String name) {
    return switch (name) {
      case "apply" -> new ApplyCommand(false);
      case "console" -> new ConsoleCommand();
      case "destroy" -> new ApplyCommand(true);
      case "fmt" -> new FormatCommand();
      case "force-unlock" -> new ForceUnlockCommand();
      case "get" -> new GetCommand();
      case "graph" -> new GraphCommand();
      case "import" -> new ImportCommand();
      case "init" -> new InitCommand();
      case "login" -> new LoginCommand();
      case "logout" -> new LogoutCommand();
      case "metadata functions" -> new FunctionsCommand();
      case "modules" -> new ModulesCommand();
      case "output" -> new OutputCommand();
      case "plan" -> new PlanCommand();
      case "providers lock" -> new ProvidersLockCommand();
      case "providers mirror" -> new ProvidersMirrorCommand();
      case "providers schema" -> new SchemaCommand();
      case "providers" -> new ProvidersCommand();
      case "refresh" -> new RefreshCommand();
      case "show" -> new ShowCommand();
      case "state dismiss" -> new StateDismissCommand();
      case "state identities" -> new StateIdentitiesCommand();
      case "state list" -> new StateListCommand();
      case "state mv" -> new StateMoveCommand();
      case "state pull" -> new StatePullCommand();
      case "state push" -> new StatePushCommand();
      case "state replace-provider" -> new StateReplaceProviderCommand();
      case "state rm" -> new StateRemoveCommand();
      case "state show" -> new StateShowCommand();
      case "taint" -> new TaintCommand(true);
      case "test" -> new TestCommand();
      case "untaint" -> new TaintCommand(false);
      case "validate" -> new ValidateCommand();
      case "version" -> new VersionCommand();
      case "why" -> new WhyCommand();
      case "workspace delete" -> new WorkspaceDeleteCommand();
      case "workspace list" -> new WorkspaceListCommand();
      case "workspace new" -> new WorkspaceNewCommand();
      case "workspace select" -> new WorkspaceSelectCommand();
      case "workspace show" -> new WorkspaceShowCommand();
      default -> null;
    };
  }

  /** The commands in a group; the empty group holds them all. */
  static List<String> in(String group) {
    return NAMES.stream().filter(name -> group.isEmpty() || name.startsWith(group + " ")).toList();
  }
}
