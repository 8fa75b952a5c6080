package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Output;
import dev.loam.engine.object.Parts;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.state.OutputValue;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Compares the root module's outputs, as far as a pass worked them out, with the stored ones. */
public final class RootOutputs {
  private RootOutputs() {}

  /** {@code whole} says that no target limits the run, so that outputs without a block go. */
  public static NameMap<OutputChange> changes(
      Frame root, Map<String, OutputValue> stored, boolean whole) {
    NameMap<Output> declared = root.module().outputs();
    Map<String, OutputChange> changes =
        new HashMap<>(deletions(stored, name -> whole && !declared.containsKey(name)));
    declared.forEach((name, output) -> {
      if (root.output(name) instanceof Value marked && !output.ephemeral()) {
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

  public static NameMap<OutputChange> deletions(
      Map<String, OutputValue> stored, Predicate<String> going) {
    Map<String, OutputChange> changes = new HashMap<>();
    stored.forEach((name, old) -> {
      if (going.test(name)) {
        changes.put(
            name,
            new OutputChange(
                Action.DELETE, old.value(), Value.NULL, old.sensitive(), old.sensitive()));
      }
    });
    return NameMap.copyOf(changes);
  }

  /**
   * The stored outputs, with those that are now known put in their place. A null output is not
   * stored.
   */
  public static Map<String, OutputValue> evaluated(Frame root, Map<String, OutputValue> stored) {
    Map<String, OutputValue> outputs = new HashMap<>(stored);
    root.module()
        .outputs()
        .forEach((name, output) -> {
          if (root.output(name) instanceof Value value && value.isWhollyKnown()) {
            store(outputs, name, value, output.sensitive());
          }
        });
    return outputs;
  }

  /**
   * An apply stores null for what is still unknown at its end, and leaves a null or ephemeral
   * output out.
   */
  public static void store(
      Map<String, OutputValue> outputs, String name, Value value, boolean sensitive) {
    outputs.compute(
        name,
        (_, _) ->
            value.isNull() || value.marks().ephemeral()
                ? null
                : new OutputValue(Values.unknownAsNull(value.unmarkedDeep()), sensitive));
  }

  /** The named outputs, with null for each part that is not known. */
  public static Map<String, OutputValue> partial(Frame root, Collection<String> names) {
    Map<String, OutputValue> outputs = new HashMap<>();
    for (String name : names) {
      if (root.output(name) instanceof Value value
          && value.isKnown()
          && !value.isNull()
          && !value.marks().ephemeral()) {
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
