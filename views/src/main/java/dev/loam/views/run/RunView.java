package dev.loam.views.run;

import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.QueryEvent;
import dev.loam.model.event.RunObserver;
import dev.loam.model.explain.Explanation;
import dev.loam.model.plan.Plan;
import dev.loam.model.schema.Schemas;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.views.terminal.Terminal;
import java.time.Clock;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a plan, apply or refresh prints, so that commands need not ask whether it is JSON. */
public interface RunView extends RunObserver, AutoCloseable {

  /** If {@code interactive} says so, a long run shows a line that is redrawn as it goes. */
  static RunView text(Terminal terminal, BooleanSupplier interactive) {
    return new TextRunView(terminal, interactive);
  }

  /** Prints the version event at once. */
  static RunView json(Terminal terminal) {
    return new JsonRunView(terminal, Clock.systemUTC());
  }

  /** A plan that was just made, errored or not. */
  void plan(Plan plan, Schemas schemas);

  /** Text may hold results back until the diagnostics, which end a query. */
  void query(QueryEvent event);

  /** The root causes of the plan's replacements, which follow it. JSON does not ask for them. */
  default void replacements(Supplier<List<Explanation>> replacements) {}

  /** What the reader can do next with a plan that has changes. JSON prints nothing. */
  void nextStep(@Nullable String planFile, @Nullable String generatedConfigFile);

  /**
   * The summary of an apply that succeeded. {@code destroy} is for that command, or {@code apply
   * -destroy}.
   */
  void applied(ApplyAccount account, boolean destroy);

  /** The account of an apply that failed or was stopped. It belongs after the diagnostics. */
  void unfinished(ApplyAccount account, boolean destroy);

  /** The root outputs after an apply or a refresh. */
  void outputs(NameMap<OutputValue> outputs);

  /** Ends the reports on running operations, and flushes. */
  @Override
  void close();
}
