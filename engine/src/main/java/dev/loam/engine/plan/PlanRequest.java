package dev.loam.engine.plan;

import dev.loam.config.variables.InputValue;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import java.util.List;
import java.util.Map;

/**
 * What to plan.
 *
 * @param variables the root variables that were set
 * @param replace instances to replace even if they need no change
 * @param generateConfig whether an import without a resource block has one written for it
 * @param imports ids of objects to import as if by a block, whatever the mode
 */
public record PlanRequest(
    PlanMode mode,
    State state,
    NameMap<InputValue> variables,
    boolean refresh,
    Targeting targets,
    List<InstanceAddress> replace,
    boolean generateConfig,
    Map<InstanceAddress, String> imports,
    Deferring deferring) {
  public static PlanRequest of(PlanMode mode, State state, NameMap<InputValue> variables) {
    return new PlanRequest(
        mode,
        state,
        variables,
        true,
        Targeting.EVERYTHING,
        List.of(),
        false,
        Map.of(),
        Deferring.NEVER);
  }
}
