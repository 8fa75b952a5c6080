package dev.loam.cli.test;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Tests;
import dev.loam.cli.flags.Arguments;
import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.config.variables.RawVariable;
import dev.loam.config.variables.VariableSources;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.StandIns;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import dev.loam.run.project.Project;
import dev.loam.storage.session.StateSession;
import dev.loam.testing.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives tests the working folder's providers and variables, and a place for their states. */
final class ProjectBench implements Bench {
  private final Context context;
  private final Project project;
  private final LoadOptions root;
  private final Map<String, RawVariable> inTestDirectory;

  ProjectBench(Context context, Arguments arguments, Project project, LoadOptions root) {
    this.context = context;
    this.project = project;
    this.root = root;
    inTestDirectory = new HashMap<>(root.early().rootVariables());
    Path directory = context.resolve(Tests.directory(arguments));
    if (Files.isDirectory(directory)) {
      inTestDirectory.putAll(
          VariableSources.collect(directory, Map.of(), List.of(), project.diagnostics()));
      project.diagnostics().throwIfErrors();
    }
  }

  @Override
  public LoadOptions root() {
    return root;
  }

  @Override
  public Map<String, RawVariable> variables(TestFile file) {
    return Path.of(file.name()).getParent() == null
        ? root.early().rootVariables()
        : inTestDirectory;
  }

  @Override
  public FunctionTable functions() {
    return BuiltinFunctions.table(
        new FunctionContext(
            context.workingDirectory(),
            context.homeDirectory(),
            false,
            Instant.now(),
            FunctionTable.EMPTY));
  }

  @Override
  public Engine engine(
      Configuration configuration, StandIns standIns, boolean cleaningUp, Diagnostics diagnostics) {
    return new Engine(
        configuration,
        project.services(
            _ -> {}, cleaningUp ? new Cancellation() : context.cancellation(), standIns),
        diagnostics);
  }

  @Override
  public synchronized KeptState newState(String label) {
    LeftBehind states = new LeftBehind(context, project);
    Path path = states.newPath(label);
    StateSession session = context.closeLater(states.open(path, true, context::notice));
    String name = session.location();
    context.guardExit(exit ->
        session.betweenWrites(() -> {
          if (path.toFile().length() > 0 || Files.exists(Path.of(path + ".journal"))) {
            context
                .terminal()
                .errorLine(
                    "The test's objects may still exist. Their state is kept in " + name + ".");
          }
          exit.run();
        }));
    return new Kept(session, path);
  }

  private record Kept(StateSession session, Path path) implements KeptState {
    @Override
    public Recorder record() {
      return session.record();
    }

    @Override
    public void save(State state) {
      session.save(state);
    }

    @Override
    public List<Attempt> unsettled() {
      return session.unsettledCreates();
    }

    @Override
    public String location() {
      return session.location();
    }

    @Override
    public void discard() {
      session.close();
      try {
        Files.deleteIfExists(path);
      } catch (IOException e) {
        throw new DiagnosticException("Cannot remove " + location(), FileErrors.reason(e) + ".");
      }
    }
  }

  @Override
  public boolean isStopping() {
    return context.cancellation().isRequested();
  }

  @Override
  public Secrets secrets() {
    return context.secrets();
  }

  @Override
  public Log log() {
    return context.log();
  }
}
