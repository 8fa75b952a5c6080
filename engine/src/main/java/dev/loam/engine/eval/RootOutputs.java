package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Output;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.object.Parts;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.state.OutputValue;
import dev.loam.model.state.State;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the root module's outputs, as far as a phase worked them out, with the stored ones. */
public final class RootOutputs {
  private RootOutputs() {}

  /** {@code whole} says that no target limits the run. */
  public static NameMap<OutputChange> changes(
      Phase phase, Map<String, OutputValue> stored, PlanMode mode, boolean whole) {
    Map<String, OutputChange> changes = new HashMap<>();
    NameMap<Output> declared =
        mode == PlanMode.DESTROY ? NameMap.of() : phase.configuration().root().outputs();
    stored.forEach((name, old) -> {
      if (whole && !declared.containsKey(name)) {
        changes.put(
            name,
            new OutputChange(
                Action.DELETE, old.value(), Value.NULL, old.sensitive(), old.sensitive()));
      }
    });
    declared.forEach((name, output) -> {
      if (phase.root().output(name) instanceof Value marked) {
        Value value = marked.unmarkedDeep();
        OutputValue old =
            stored.getOrDefault(name, new OutputValue(Value.NULL, output.sensitive()));
        Action action =
            Parts.same(old.value(), value) && old.sensitive() == output.sensitive()
                ? Action.NO_OP
                : stored.containsKey(name) ? Action.UPDATE : Action.CREATE;
        changes.put(
            name,
            new OutputChange(action, old.value(), value, old.sensitive(), output.sensitive()));
      }
    });
    return NameMap.copyOf(changes);
  }

  /**
   * The stored outputs, with those that are now known put in their place. A null output is not
   * stored.
   */
  public static Map<String, OutputValue> evaluated(Phase phase, Map<String, OutputValue> stored) {
    return evaluated(phase.root(), stored);
  }

  /** The same from a state's objects alone. An output that fails keeps its stored value. */
  public static Map<String, OutputValue> refreshed(
      Phase phase, State state, NameMap<InputValue> variables) {
    return evaluated(Recall.quietly(phase, state, variables), state.outputs());
  }

  private static Map<String, OutputValue> evaluated(Frame root, Map<String, OutputValue> stored) {
    Map<String, OutputValue> outputs = new HashMap<>(stored);
    root.module()
        .outputs()
        .forEach((name, output) -> {
          if (root.output(name) instanceof Value value && value.isWhollyKnown()) {
            outputs.compute(
                name,
                (_, _) ->
                    value.isNull()
                        ? null
                        : new OutputValue(value.unmarkedDeep(), output.sensitive()));
          }
        });
    return outputs;
  }

  /**
   * The named outputs as they follow from the state alone, with null for each part that it does not
   * tell.
   */
  public static Map<String, OutputValue> recalled(
      Phase phase, List<String> names, State state, NameMap<InputValue> variables) {
    Frame root = Recall.quietly(phase, state, variables);
    Map<String, OutputValue> outputs = new HashMap<>();
    for (String name : names) {
      if (root.output(name) instanceof Value value && value.isKnown() && !value.isNull()) {
        outputs.put(
            name,
            new OutputValue(
                Values.unknownAsNull(value.unmarkedDeep()),
                requireNonNull(root.module().outputs().get(name)).sensitive()));
      }
    }
    return outputs;
  }
}
