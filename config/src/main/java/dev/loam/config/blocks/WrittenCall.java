package dev.loam.config.blocks;

import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Repetition;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.NameMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module block, before its source and version are evaluated. */
public record WrittenCall(
    String name,
    Expression source,
    @Nullable Expression version,
    NameMap<Attribute> arguments,
    Repetition repetition,
    List<Traversal> dependsOn,
    List<Passed> providers,
    boolean ignoresNestedDeprecations,
    Range range) {
  private static final BodySchema SCHEMA =
      BodySchema.builder()
          .required("source")
          .optional(
              "version",
              "count",
              "for_each",
              "depends_on",
              "providers",
              "ignore_nested_deprecations")
          .block("lifecycle")
          .block("_")
          .build();
  private static final BodySchema LIFECYCLE = BodySchema.builder().optional("enabled").build();

  /** An entry of the {@code providers} argument. */
  public record Passed(
      ProviderName inChild, ProviderName inCaller, @Nullable Expression key, Range range) {}

  static WrittenCall read(
      Declaration declaration, Requirements requirements, Diagnostics diagnostics) {
    Body.Partial partial = declaration.body().partialContent(SCHEMA, diagnostics);
    BlockSettings settings = new BlockSettings(partial.content(), diagnostics);
    Expression providers = settings.content().expression("providers");
    List<Passed> passed = providers == null ? List.of() : passed(providers, diagnostics);
    passed.forEach(entry -> requirements.use(entry.inCaller(), entry.range()));
    Body lifecycle = declaration.mergedBlock("lifecycle", diagnostics);
    return new WrittenCall(
        declaration.name(),
        Objects.requireNonNullElse(
            settings.content().expression("source"), new Expression.Invalid(declaration.range())),
        settings.content().expression("version"),
        NameMap.copyOf(settings.withEscaped(partial.remaining()).attributes(diagnostics)),
        settings.repetition(
            lifecycle == null
                ? null
                : lifecycle.content(LIFECYCLE, diagnostics).attribute("enabled")),
        settings.dependsOn(),
        passed,
        settings.flag("ignore_nested_deprecations", false),
        declaration.range());
  }

  static List<Passed> passed(Expression providers, Diagnostics diagnostics) {
    List<Expression.Item> items = Expressions.asMap(providers);
    if (items == null) {
      diagnostics.error(
          "Invalid providers",
          "It must be written out, as in { aws = aws.west }. It cannot be computed.",
          providers.range());
      return List.of();
    }
    Map<ProviderName, Passed> passed = new LinkedHashMap<>();
    for (Expression.Item item : items) {
      ProviderName inChild = MetaReferences.provider(item.key(), diagnostics);
      MetaReferences.KeyedProvider inCaller =
          MetaReferences.keyedProvider(item.value(), diagnostics);
      if (inChild != null
          && inCaller != null
          && passed.putIfAbsent(
                  inChild, new Passed(inChild, inCaller.name(), inCaller.key(), item.key().range()))
              != null) {
        diagnostics.error(
            "Duplicate provider in a module call",
            inChild + " is already passed to this module.",
            item.key().range());
      }
    }
    return List.copyOf(passed.values());
  }

  public ModuleCall withSource(String sourceText, @Nullable String versionText) {
    SequencedMap<ProviderName, ProviderName> names = new LinkedHashMap<>();
    providers.forEach(entry -> names.put(entry.inChild(), entry.inCaller()));
    return new ModuleCall(
        name,
        sourceText,
        versionText,
        arguments,
        repetition,
        dependsOn,
        Collections.unmodifiableSequencedMap(names),
        providers.stream().flatMap(entry -> Stream.ofNullable(entry.key())).toList(),
        ignoresNestedDeprecations,
        source.range(),
        range);
  }
}
