package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.StandIn;
import dev.loam.config.tree.TestProvider;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads the mocks and overrides of test files. */
final class MockBlocks {
  private static final String DURING = "override_during";

  private MockBlocks() {}

  static BodySchema.Builder withOverrides(BodySchema.Builder schema) {
    return schema.block("override_resource").block("override_data");
  }

  private static BodySchema.Builder mockData() {
    return withOverrides(BodySchema.builder())
        .block("mock_resource", "type")
        .block("mock_data", "type");
  }

  static TestProvider provider(
      Block block, BiFunction<String, Range, List<SourceFile>> mockFiles, Diagnostics diagnostics) {
    BlockSettings own =
        BlockSettings.of(
            block.body(),
            mockData().optional("alias", "for_each", "source", DURING).build(),
            diagnostics);
    // The instances of a mock cannot differ, so the one block serves any key.
    if (own.content().expression("for_each") instanceof Expression forEach) {
      ProviderBlocks.checkRepeatable(
          own.content().attribute("alias") != null, forEach, diagnostics);
    }
    boolean duringPlan = duringPlan(own, false);
    // What the block itself says comes first, and so wins.
    List<BlockSettings> layers = new ArrayList<>(List.of(own));
    if (own.text("source") instanceof String folder) {
      mockFiles
          .apply(folder, block.header())
          .forEach(file ->
              layers.add(
                  BlockSettings.of(
                      Hcl.parseFile(file, diagnostics), mockData().build(), diagnostics)));
    }
    TestProvider.Mock mock =
        new TestProvider.Mock(
            duringPlan,
            layers.stream().flatMap(layer -> defaults(layer, duringPlan).stream()).toList(),
            layers.stream().flatMap(layer -> overrides(layer, duringPlan).stream()).toList());
    return new TestProvider(
        new ProviderName(block.labels().getFirst(), own.text("alias")),
        Body.empty(block.header()),
        null,
        mock,
        block.header());
  }

  private static List<TestProvider.Defaults> defaults(BlockSettings parent, boolean duringPlan) {
    List<TestProvider.Defaults> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Block block : parent.content().blocks()) {
      if (!block.type().startsWith("mock_")) {
        continue;
      }
      String type = block.labels().getFirst();
      if (!seen.add(block.type() + " " + type)) {
        parent
            .diagnostics()
            .error(
                "Duplicate " + block.type() + " block",
                "There is already one for " + type + ".",
                block.header());
      }
      BlockSettings settings =
          BlockSettings.of(
              block.body(),
              BodySchema.builder().optional("defaults", DURING).build(),
              parent.diagnostics());
      found.add(
          new TestProvider.Defaults(
              block.type().equals("mock_data") ? ResourceMode.DATA : ResourceMode.MANAGED,
              type,
              settings.content().expression("defaults"),
              duringPlan(settings, duringPlan)));
    }
    return found;
  }

  static List<StandIn> overrides(BlockSettings parent, boolean duringPlan) {
    Diagnostics diagnostics = parent.diagnostics();
    Map<Target, StandIn> found = new LinkedHashMap<>();
    for (Block block : parent.content().blocks()) {
      if (!block.type().startsWith("override_")) {
        continue;
      }
      String values = block.type().equals("override_module") ? "outputs" : "values";
      BlockSettings settings =
          BlockSettings.of(
              block.body(),
              BodySchema.builder().required("target").optional(values, DURING).build(),
              diagnostics);
      Expression written = settings.content().expression("target");
      Target target = written == null ? null : RunBlocks.target(written, diagnostics);
      if (written == null || target == null) {
        continue;
      }
      String fitting =
          target.resource() == null
              ? "override_module"
              : target.resource().isManaged() ? "override_resource" : "override_data";
      if (!fitting.equals(block.type())) {
        diagnostics.error(
            "Wrong kind of override", target + " takes an " + fitting + " block.", written.range());
      } else if (found.putIfAbsent(
              target,
              new StandIn(
                  target,
                  settings.content().expression(values),
                  duringPlan(settings, duringPlan),
                  written.range()))
          != null) {
        diagnostics.error(
            "Duplicate " + block.type() + " block",
            "There is already one for " + target + " here.",
            block.header());
      }
    }
    return List.copyOf(found.values());
  }

  private static boolean duringPlan(BlockSettings settings, boolean inherited) {
    return settings.content().attribute(DURING) == null
        ? inherited
        : settings.choice(DURING, "apply", "plan");
  }
}
