package dev.loam.differential;

import dev.loam.differential.compare.Aspect;
import dev.loam.differential.compare.Comparison;
import dev.loam.differential.history.HistoryStep;
import dev.loam.differential.history.Item;
import dev.loam.differential.history.Item.Argument;
import dev.loam.differential.history.Item.Block;
import dev.loam.differential.run.LoamEngine;
import dev.loam.differential.run.Runner;
import dev.loam.differential.run.Runner.Extent;
import dev.loam.differential.run.StepOutcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Builds and runs steps. loam stands in for the peer, so nothing needs to be installed. */
abstract class Steps {
  @TempDir Path scratch;

  StepOutcome run(HistoryStep step, String state, Extent extent) {
    Map<String, String> environment = Map.of("HOME", scratch.toString(), "PATH", "/usr/bin:/bin");
    return new Runner(new LoamEngine(environment), scratch).run(step, state, extent);
  }

  static HistoryStep step(Item... blocks) {
    return new HistoryStep(List.of(Block.of(HistoryStep.ROOT, blocks)), 1, List.of());
  }

  static Block resource(String name, Item... items) {
    return Block.of("resource \"terraform_data\" \"" + name + "\"", items);
  }

  static Block rule(String kind, String condition) {
    return Block.of(
        kind, Argument.of("condition", condition), Argument.of("error_message", "\"No.\""));
  }

  static List<Aspect> aspects(Comparison comparison) {
    return comparison.differences().stream().map(each -> each.topic().aspect()).toList();
  }
}
