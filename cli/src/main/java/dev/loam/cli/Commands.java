package dev.loam.cli;

import dev.loam.cli.console.ConsoleCommand;
import dev.loam.cli.context.Command;
import dev.loam.cli.estate.AllApplyCommand;
import dev.loam.cli.estate.AllListCommand;
import dev.loam.cli.estate.AllOutputCommand;
import dev.loam.cli.estate.AllPlanCommand;
import dev.loam.cli.estate.AllShowCommand;
import dev.loam.cli.estate.AllValidateCommand;
import dev.loam.cli.estate.AllWhyCommand;
import dev.loam.cli.estate.ImportTerragruntCommand;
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
import dev.loam.cli.run.QueryCommand;
import dev.loam.cli.run.RefreshCommand;
import dev.loam.cli.run.ValidateCommand;
import dev.loam.cli.run.WhyCommand;
import dev.loam.cli.setup.AllInitCommand;
import dev.loam.cli.setup.GetCommand;
import dev.loam.cli.setup.InitCommand;
import dev.loam.cli.setup.LoginCommand;
import dev.loam.cli.setup.LogoutCommand;
import dev.loam.cli.setup.ProvidersLockCommand;
import dev.loam.cli.setup.ProvidersMirrorCommand;
import dev.loam.cli.state.ForceUnlockCommand;
import dev.loam.cli.state.ImportCommand;
import dev.loam.cli.state.StateDismissCommand;
import dev.loam.cli.state.StateFindCommand;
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
import dev.loam.cli.workers.AllRunsCommand;
import dev.loam.cli.workers.OnWorkers;
import dev.loam.cli.workers.WorkerCommand;
import dev.loam.cli.workspace.WorkspaceDeleteCommand;
import dev.loam.cli.workspace.WorkspaceListCommand;
import dev.loam.cli.workspace.WorkspaceNewCommand;
import dev.loam.cli.workspace.WorkspaceSelectCommand;
import dev.loam.cli.workspace.WorkspaceShowCommand;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The commands by name. They keep nothing between runs. */
final class Commands {
  /** A class of its own, so that the commands are loaded only when it is used. */
  private static final class Table {
    static final SequencedMap<String, Command> ALL = new LinkedHashMap<>();

    // In the order of the help. A name of two words belongs to a group.
    static {
      ALL.put("init", new InitCommand());
      ALL.put("validate", new ValidateCommand());
      ALL.put("plan", new PlanCommand());
      ALL.put("apply", new ApplyCommand(false));
      ALL.put("destroy", new ApplyCommand(true));
      ALL.put("all list", new AllListCommand(false));
      ALL.put("all graph", new AllListCommand(true));
      ALL.put("all init", new AllInitCommand());
      ALL.put("all validate", new AllValidateCommand());
      ALL.put("all plan", new OnWorkers("all plan", new AllPlanCommand()));
      ALL.put("all show", new AllShowCommand());
      ALL.put("all why", new AllWhyCommand());
      ALL.put("all apply", new OnWorkers("all apply", new AllApplyCommand(false)));
      ALL.put("all destroy", new OnWorkers("all destroy", new AllApplyCommand(true)));
      ALL.put("all output", new AllOutputCommand());
      ALL.put("all runs", AllRunsCommand.RUNS);
      ALL.put("all attach", AllRunsCommand.ATTACH);
      ALL.put("all cancel", AllRunsCommand.CANCEL);
      ALL.put("all import-terragrunt", new ImportTerragruntCommand());
      ALL.put("console", new ConsoleCommand());
      ALL.put("fmt", new FormatCommand());
      ALL.put("force-unlock", new ForceUnlockCommand());
      ALL.put("get", new GetCommand());
      ALL.put("graph", new GraphCommand());
      ALL.put("import", new ImportCommand());
      ALL.put("login", new LoginCommand());
      ALL.put("logout", new LogoutCommand());
      ALL.put("metadata functions", new FunctionsCommand());
      ALL.put("modules", new ModulesCommand());
      ALL.put("output", new OutputCommand());
      ALL.put("providers", new ProvidersCommand());
      ALL.put("providers lock", new ProvidersLockCommand());
      ALL.put("providers mirror", new ProvidersMirrorCommand());
      ALL.put("providers schema", new SchemaCommand());
      ALL.put("query", new QueryCommand());
      ALL.put("refresh", new RefreshCommand());
      ALL.put("show", new ShowCommand());
      ALL.put("state dismiss", new StateDismissCommand());
      ALL.put("state find", new StateFindCommand());
      ALL.put("state identities", new StateIdentitiesCommand());
      ALL.put("state list", new StateListCommand());
      ALL.put("state mv", new StateMoveCommand());
      ALL.put("state pull", new StatePullCommand());
      ALL.put("state push", new StatePushCommand());
      ALL.put("state replace-provider", new StateReplaceProviderCommand());
      ALL.put("state rm", new StateRemoveCommand());
      ALL.put("state show", new StateShowCommand());
      ALL.put("taint", new TaintCommand(true));
      ALL.put("test", new TestCommand());
      ALL.put("untaint", new TaintCommand(false));
      ALL.put("version", new VersionCommand());
      ALL.put("why", new WhyCommand());
      ALL.put("worker", new WorkerCommand());
      ALL.put("workspace delete", new WorkspaceDeleteCommand());
      ALL.put("workspace list", new WorkspaceListCommand());
      ALL.put("workspace new", new WorkspaceNewCommand());
      ALL.put("workspace select", new WorkspaceSelectCommand());
      ALL.put("workspace show", new WorkspaceShowCommand());
    }
  }

  private Commands() {}

  static @Nullable Command named(String name) {
    // Wrappers run this one before every other, so it does without the table.
    return name.equals("version") ? new VersionCommand() : Table.ALL.get(name);
  }

  static Collection<String> names() {
    return Collections.unmodifiableSet(Table.ALL.keySet());
  }

  /** The commands in a group; the empty group holds them all. */
  static List<String> in(String group) {
    return names().stream()
        .filter(name -> group.isEmpty() || name.startsWith(group + " "))
        .toList();
  }
}
