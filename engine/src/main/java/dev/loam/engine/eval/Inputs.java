package dev.loam.engine.eval;

import dev.loam.config.variables.InputValue;
import dev.loam.model.plan.OutputChange;
import dev.loam.values.NameMap;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a pass starts from.
 *
 * @param variables the root variables that were set
 * @param time that of the plan; absent where there is none
 * @param outputs the root outputs as a plan showed them
 */
public record Inputs(
    NameMap<InputValue> variables, @Nullable Instant time, NameMap<OutputChange> outputs) {
  public Inputs(NameMap<InputValue> variables, @Nullable Instant time) {
    this(variables, time, NameMap.of());
  }
}
