package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestProvider;
import dev.loam.config.tree.TestRun;
import dev.loam.config.tree.Variable;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BiFunction;

/** Reads a test file. */
public final class TestFileBlocks {
  private static final BodySchema SCHEMA =
      MockBlocks.withOverrides(BodySchema.builder())
          .block("override_module")
          .block("test")
          .block("run", "name")
          .block("variables")
          .block("variable", "name")
          .block("provider", "name")
          .block("mock_provider", "name")
          .build();

  private TestFileBlocks() {}

  /**
   * {@code mockFiles} gives the mock data files in the folder that a block's {@code source} names.
   */
  public static TestFile read(
      SourceFile file,
      BiFunction<String, Range, List<SourceFile>> mockFiles,
      Diagnostics diagnostics) {
    Diagnostics syntax = new Diagnostics();
    Body body = Hcl.parseFile(file, syntax);
    diagnostics.addAll(syntax.list());
    BlockSettings settings =
        BlockSettings.of(syntax.hasErrors() ? Body.empty(body.range()) : body, SCHEMA, diagnostics);
    boolean parallel =
        settings.single("test") instanceof Block test
            && BlockSettings.of(
                    test.body(), BodySchema.builder().optional("parallel").build(), diagnostics)
                .flag("parallel", false);
    Map<String, Variable> declared = new HashMap<>();
    SequencedMap<ProviderName, TestProvider> providers = new LinkedHashMap<>();
    Map<String, TestRun> runs = new LinkedHashMap<>();
    for (Block block : settings.content().blocks()) {
      String name = block.labels().isEmpty() ? "" : block.labels().getFirst();
      Object earlier =
          switch (block.type()) {
            case "variable" ->
                declared.putIfAbsent(
                    name, VariableBlocks.read(new Declaration(block), diagnostics));
            case "run" -> runs.putIfAbsent(name, RunBlocks.read(block, parallel, diagnostics));
            case "provider", "mock_provider" -> {
              TestProvider provider =
                  block.type().equals("provider")
                      ? provider(block, diagnostics)
                      : MockBlocks.provider(block, mockFiles, diagnostics);
              yield providers.putIfAbsent(provider.name(), provider);
            }
            default -> null;
          };
      if (earlier != null) {
        diagnostics.error(
            "Duplicate " + block.type() + " block",
            "This file already has one named \"" + name + "\".",
            block.header());
      }
    }
    return new TestFile(
        file.name(),
        NameMap.copyOf(declared),
        RunBlocks.variables(settings),
        providers,
        MockBlocks.overrides(settings, false),
        List.copyOf(runs.values()));
  }

  private static TestProvider provider(Block block, Diagnostics diagnostics) {
    Body.Partial partial =
        block
            .body()
            .partialContent(
                BodySchema.builder().optional("alias", "version", "for_each").block("_").build(),
                diagnostics);
    BlockSettings settings = new BlockSettings(partial.content(), diagnostics);
    if (settings.content().attribute("version") instanceof Attribute version) {
      diagnostics.error(
          "Version in a test's provider block",
          "The module's required_providers decides the version.",
          version.nameRange());
    }
    Expression forEach = settings.content().expression("for_each");
    if (forEach != null) {
      ProviderBlocks.checkRepeatable(
          settings.content().attribute("alias") != null, forEach, diagnostics);
    }
    return new TestProvider(
        new ProviderName(block.labels().getFirst(), settings.text("alias")),
        settings.withEscaped(partial.remaining()),
        forEach,
        null,
        block.header());
  }
}
