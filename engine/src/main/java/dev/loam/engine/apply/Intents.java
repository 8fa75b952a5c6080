package dev.loam.engine.apply;

import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.order.OperationGraph;
import dev.loam.engine.order.PortionSteps;
import dev.loam.engine.order.Step;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.Clues;
import dev.loam.model.state.Intent;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the recorder is told of operations. */
final class Intents {
  private Intents() {}

  /** The marks of {@code planned} count too: its provider may have copied a secret about. */
  static Intent create(Subject subject, Value config, Value planned) {
    ObjectSchema schema = subject.schema().object();
    List<ValuePath> sensitive = new ArrayList<>(Parts.sensitivePaths(config));
    sensitive.addAll(Parts.sensitivePaths(planned));
    Value arguments =
        schema.markSensitive(Parts.withoutWriteOnly(schema, config.unmarkedDeep()), sensitive);
    return new Intent(subject.address(), Intent.Kind.CREATE, Instant.now(), Clues.of(arguments));
  }

  /** Those of one pass, by how many steps each waits for in a row. */
  static List<Intent> upcoming(OperationGraph graph, PortionSteps chosen) {
    Map<Step, Integer> depths = new HashMap<>();
    for (Step step : graph.steps().sorted()) {
      depths.put(
          step,
          graph.steps().prerequisites(step).stream()
                  .mapToInt(earlier -> depths.getOrDefault(earlier, 0))
                  .max()
                  .orElse(0)
              + (step instanceof Step.Operation ? 1 : 0));
    }
    Instant now = Instant.now();
    return graph.operations().stream()
        .filter(operation -> chosen.fate(operation) == PortionSteps.Fate.RUN)
        .sorted(Comparator.comparing(operation -> depths.getOrDefault(operation, 0)))
        .flatMap(operation -> planned(operation, now).stream())
        .toList();
  }

  private static Optional<Intent> planned(Step.Operation operation, Instant now) {
    ObjectAddress address = operation.address();
    return switch (operation.kind()) {
      case CREATE ->
          Optional.of(
              new Intent(address, Intent.Kind.CREATE, now, Clues.of(operation.change().after())));
      case UPDATE -> Optional.of(new Intent(address, Intent.Kind.UPDATE, now));
      case DELETE -> Optional.of(new Intent(address, Intent.Kind.DELETE, now));
      case READ, VERIFY, FORGET, DISCARD -> Optional.empty();
    };
  }
}
