package dev.loam.engine;

import dev.loam.config.variables.InputValue;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.Plan;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.HashMap;
import java.util.Map;

/** The root variables with which a plan is applied. */
public final class PlanInputs {
  private PlanInputs() {}

  /** The variables as the plan had them, and the ephemeral ones from {@code given}. */
  public static NameMap<InputValue> of(Plan plan, NameMap<InputValue> given) {
    Map<String, InputValue> variables = new HashMap<>(given);
    plan.variables()
        .forEach((name, value) ->
            variables.put(
                name,
                new InputValue(
                    value,
                    plan.background().origins().getOrDefault(name, "by its default"),
                    null)));
    return NameMap.copyOf(variables);
  }

  /** The same variables, of which some have other values. */
  static NameMap<InputValue> with(NameMap<InputValue> variables, NameMap<Value> values) {
    return variables.mapValues((name, input) ->
        values.get(name) instanceof Value value
            ? new InputValue(value, input.origin(), input.range())
            : input);
  }

  /** Throws unless exactly those ephemeral variables are set that were set for the plan. */
  static void requireSame(Plan plan, NameMap<InputValue> given) {
    for (String name : plan.applyTimeVariables()) {
      if (!given.containsKey(name)) {
        throw new DiagnosticException(
            "No value for var." + name,
            "It is ephemeral, so the plan does not keep it. Set it again to apply.");
      }
    }
    given.forEach((name, input) -> {
      if (!plan.variables().containsKey(name)
          && !plan.applyTimeVariables().contains(name)
          && !input.value().isNull()) {
        throw new DiagnosticException(
            "var." + name + " was not set for the plan",
            "An ephemeral variable that the plan was made without must stay unset for the apply.");
      }
    });
  }
}
