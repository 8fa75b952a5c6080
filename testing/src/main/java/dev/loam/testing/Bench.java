package dev.loam.testing;

import dev.loam.config.load.LoadOptions;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.TestFile;
import dev.loam.config.variables.RawVariable;
import dev.loam.engine.Engine;
import dev.loam.engine.eval.StandIns;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.Recorder;
import dev.loam.model.state.State;
import java.util.List;
import java.util.Map;

/** What running tests needs from outside. Several threads call it at once. */
public interface Bench {
  /** A state that is kept on disk while it tracks objects, so that not even a crash loses them. */
  interface KeptState {
    Recorder record();

    void save(State state);

    /** The creates that have no result. */
    List<Attempt> unsettled();

    String location();

    /** Removes the files. */
    void discard();
  }

  /** How to load the root module. */
  LoadOptions root();

  /**
   * The variables from the command line, the environment and the files that apply to a test file.
   */
  Map<String, RawVariable> variables(TestFile file);

  /** The functions for the test file's own expressions. */
  FunctionTable functions();

  /** The engine that cleans up goes on after a request to stop. */
  Engine engine(
      Configuration configuration, StandIns standIns, boolean cleaningUp, Diagnostics diagnostics);

  KeptState newState(String label);

  boolean isStopping();

  Secrets secrets();

  Log log();
}
