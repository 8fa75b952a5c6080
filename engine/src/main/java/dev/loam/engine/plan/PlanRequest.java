package dev.loam.engine.plan;

import dev.loam.config.variables.InputValue;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.Target;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to plan.
 *
 * @param variables the root variables that were set
 * @param replace instances to replace even if they need no change
 * @param generatedFile the name of the file for the blocks of imports that have none
 * @param protecting whether {@code prevent_destroy} is heeded
 */
public record PlanRequest(
    PlanMode mode,
    State state,
    NameMap<InputValue> variables,
    boolean refresh,
    Targeting targets,
    List<InstanceAddress> replace,
    @Nullable String generatedFile,
    Deferring deferring,
    boolean protecting) {

  public static PlanRequest of(PlanMode mode, State state, NameMap<InputValue> variables) {
    return new PlanRequest(
        mode, state, variables, true, Targeting.EVERYTHING, List.of(), null, Deferring.NEVER, true);
  }

  static PlanRequest limitedTo(List<Target> targets, State state, NameMap<InputValue> variables) {
    return new PlanRequest(
        PlanMode.NORMAL,
        state,
        variables,
        true,
        new Targeting(targets, false),
        List.of(),
        null,
        Deferring.NEVER,
        true);
  }

  PlanRequest with(Deferring other) {
    return new PlanRequest(
        mode, state, variables, refresh, targets, replace, generatedFile, other, protecting);
  }

  /** The destroy after a test, which nothing that the test did or declared should stop. */
  public static PlanRequest cleanUp(State state, NameMap<InputValue> variables, Targeting targets) {
    return new PlanRequest(
        PlanMode.DESTROY,
        state,
        variables,
        false,
        targets,
        List.of(),
        null,
        Deferring.NEVER,
        false);
  }
}
