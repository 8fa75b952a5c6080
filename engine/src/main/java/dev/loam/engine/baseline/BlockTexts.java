package dev.loam.engine.baseline;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyExpression;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.config.tree.Variable;
import dev.loam.engine.eval.Upstreams;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Marks;
import dev.loam.values.Value;
import java.util.IdentityHashMap;
import java.util.function.Predicate;

/**
 * Gives each block's arguments as one expression, in which whatever may be a secret is concealed.
 * For one thread.
 */
public final class BlockTexts {
  private final Configuration configuration;
  private final Schemas schemas;
  private final SyntaxTrees trees = new SyntaxTrees();
  private final IdentityHashMap<Object, Expression> made = new IdentityHashMap<>();

  public BlockTexts(Configuration configuration, Schemas schemas) {
    this.configuration = configuration;
    this.schemas = schemas;
  }

  public SyntaxTrees trees() {
    return trees;
  }

  public Expression of(Resource block) {
    return made.computeIfAbsent(
        block,
        _ ->
            concealing(
                BodyExpression.of(
                    block.body(),
                    schemas.resource(block.provider().source(), block.name()).object(),
                    block.range()),
                name ->
                    block.name().mode() == ResourceMode.EPHEMERAL
                        || (Upstreams.isLink(block.name()) && name.equals("config"))));
  }

  public Expression of(ProviderBlock block) {
    return made.computeIfAbsent(
        block,
        _ -> {
          ObjectSchema schema = schemas.schema(block.address().source()).configuration();
          return new PublicSettings(trees)
              .only(BodyExpression.of(block.body(), schema, block.range()), schema);
        });
  }

  /** The arguments that a child module is called with. */
  public Expression of(ModulePath child) {
    ModuleConfig module = configuration.module(child);
    ModuleCall call = configuration.call(child);
    return made.computeIfAbsent(
        module,
        _ ->
            concealing(
                BodyExpression.object(
                    call.arguments().mapValues((_, argument) -> argument.expression()),
                    call.range()),
                name ->
                    module.variables().get(name) instanceof Variable variable
                        && variable.marks() != Marks.NONE));
  }

  public Expression of(Output output) {
    return output.sensitive() || output.ephemeral()
        ? made.computeIfAbsent(output, _ -> BodyExpression.concealed(output.expression()))
        : output.expression();
  }

  /** What stands for a block without count, for_each or enabled is a constant. */
  public Expression of(Repetition repetition, Range header) {
    return repetition.expressions().isEmpty()
        ? new Expression.Literal(Value.TRUE, header)
        : repetition.expressions().getFirst();
  }

  public static Value ignored(Resource block) {
    return Value.of(
        block.lifecycle().ignoreAllChanges()
            + " "
            + block.lifecycle().ignoreChanges().stream()
                .map(each -> each.path().toString())
                .sorted()
                .toList());
  }

  private Expression concealing(Expression.ObjectConstructor object, Predicate<String> secret) {
    return BodyExpression.object(
        requireNonNull(trees.items(object))
            .mapValues((name, value) ->
                secret.test(name) && !SyntaxTrees.conceals(value)
                    ? BodyExpression.concealed(value)
                    : value),
        object.range());
  }
}
