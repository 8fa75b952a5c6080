package dev.loam.config.blocks;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.TestRun;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Names;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.Target;
import dev.loam.values.NameMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the run blocks of test files. */
final class RunBlocks {
  private static final BodySchema SCHEMA =
      MockBlocks.withOverrides(BodySchema.builder())
          .block("override_module")
          .optional("command", "providers", "expect_failures", "state_key", "parallel")
          .block("plan_options")
          .block("assert")
          .block("variables")
          .block("module")
          .build();

  private RunBlocks() {}

  static TestRun read(Block block, boolean parallel, Diagnostics diagnostics) {
    String name = block.labels().getFirst();
    if (!Names.isIdentifier(name)) {
      diagnostics.error(
          "Invalid run name",
          "It must start with a letter or an underscore, and hold only those, digits and dashes.",
          block.labelRanges().getFirst());
    }
    BlockSettings settings = BlockSettings.of(block.body(), SCHEMA, diagnostics);
    ModuleCall module =
        settings.single("module") instanceof Block call ? module(name, call, diagnostics) : null;
    String key = requireNonNullElse(settings.text("state_key"), "");
    return new TestRun(
        name,
        !settings.choice("command", "apply", "plan"),
        settings.single("plan_options") instanceof Block options
            ? options(options, diagnostics)
            : TestRun.Options.DEFAULT,
        module,
        !key.isEmpty() || module == null ? key : module.source().replaceFirst("/+$", ""),
        settings.flag("parallel", parallel),
        variables(settings),
        providers(settings),
        MockBlocks.overrides(settings, false),
        ConditionBlocks.read(settings, "assert"),
        list(settings, "expect_failures"),
        block.header());
  }

  static NameMap<Attribute> variables(BlockSettings parent) {
    return parent.single("variables") instanceof Block block
        ? NameMap.copyOf(block.body().attributes(parent.diagnostics()))
        : NameMap.of();
  }

  static @Nullable Target target(Expression expression, Diagnostics diagnostics) {
    if (Expressions.asTraversal(expression) instanceof Traversal traversal) {
      return MetaReferences.target(traversal, diagnostics);
    }
    diagnostics.error(
        "Invalid address",
        "Write the address of a resource or a module, without quotes.",
        expression.range());
    return null;
  }

  private static @Nullable ModuleCall module(String name, Block block, Diagnostics diagnostics) {
    BlockSettings settings =
        BlockSettings.of(
            block.body(),
            BodySchema.builder().required("source").optional("version").build(),
            diagnostics);
    return settings.text("source") instanceof String source
        ? new ModuleCall(
            name,
            source,
            settings.text("version"),
            NameMap.of(),
            new Repetition.Single(),
            List.of(),
            new LinkedHashMap<>(),
            List.of(),
            false,
            block.header(),
            block.header())
        : null;
  }

  private static TestRun.Options options(Block block, Diagnostics diagnostics) {
    BlockSettings settings =
        BlockSettings.of(
            block.body(),
            BodySchema.builder().optional("mode", "refresh", "replace", "target").build(),
            diagnostics);
    List<InstanceAddress> replace = new ArrayList<>();
    for (Traversal written : list(settings, "replace")) {
      if (MetaReferences.target(written, diagnostics) instanceof Target target) {
        if (target.instance() instanceof InstanceAddress instance && instance.name().isManaged()) {
          replace.add(instance);
        } else {
          diagnostics.error(
              "Invalid replace",
              "Only a managed resource's instance can be replaced.",
              written.range());
        }
      }
    }
    TestRun.Options options =
        new TestRun.Options(
            settings.choice("mode", "normal", "refresh-only"),
            settings.flag("refresh", true),
            list(settings, "target").stream()
                .flatMap(written -> Stream.ofNullable(MetaReferences.target(written, diagnostics)))
                .toList(),
            List.copyOf(replace));
    if (options.refreshOnly() && !options.refresh()) {
      diagnostics.error(
          "Conflicting plan options",
          "refresh-only with refresh = false would leave nothing to do.",
          block.header());
    }
    return options;
  }

  private static List<Traversal> list(BlockSettings settings, String name) {
    return settings.content().expression(name) instanceof Expression written
        ? MetaReferences.list(name, written, settings.diagnostics())
        : List.of();
  }

  private static List<TestRun.Passed> providers(BlockSettings settings) {
    return settings.content().expression("providers") instanceof Expression written
        ? WrittenCall.passed(written, settings.diagnostics()).stream()
            .map(entry ->
                new TestRun.Passed(entry.inChild(), entry.inCaller(), entry.key(), entry.range()))
            .toList()
        : List.of();
  }
}
