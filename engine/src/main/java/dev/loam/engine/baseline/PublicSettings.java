package dev.loam.engine.baseline;

import dev.loam.config.decode.BodyExpression;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Providers do not reliably mark their credentials, so a setting is taken for one unless it is
 * known to say something else.
 */
record PublicSettings(SyntaxTrees trees) {
  private static final Set<String> PUBLIC =
      Set.of(
          "default_tags",
          "ignore_tags",
          "default_labels",
          "ignore_annotations",
          "ignore_labels",
          "features",
          "region",
          "zone",
          "location",
          "project",
          "namespace",
          "profile",
          "role_arn",
          "subscription_id",
          "config_context",
          "owner",
          "organization",
          "directory");

  private static final Pattern PLACE =
      Pattern.compile("(.*_)?(endpoints?|url|uri|host|address|server)");

  /** Without a login, a query or a long path, any of which may be a credential. */
  private static final Pattern PLAIN_ADDRESS =
      Pattern.compile("([a-z]+://)?[\\w.-]+(:\\d+)?(/[a-z]{1,8}\\d?){0,3}/?");

  /** The blocks or the body of a provider's configuration, with all other settings concealed. */
  Expression only(Expression written, ObjectSchema schema) {
    if (written instanceof Expression.TupleConstructor blocks) {
      return new Expression.TupleConstructor(
          blocks.elements().stream().map(block -> only(block, schema)).toList(), blocks.range());
    }
    if (!(trees.items(written) instanceof NameMap<Expression> settings)) {
      return BodyExpression.concealed(written);
    }
    return BodyExpression.object(
        settings.mapValues((name, value) -> {
          if (SyntaxTrees.conceals(value)
              || PUBLIC.contains(name)
              || (PLACE.matcher(name).matches() && isPlain(value))
              || (schema.attributes().get(name) instanceof AttributeSchema attribute
                  && (attribute.type().equals(Type.BOOL)
                      || attribute.type().equals(Type.NUMBER)))) {
            return value;
          }
          return schema.blocks().get(name) instanceof NestedSchema nested
              ? only(value, nested.object())
              : BodyExpression.concealed(value);
        }),
        written.range());
  }

  private boolean isPlain(Expression written) {
    Expression expression = trees.bare(written);
    return expression instanceof Expression.Literal(StringValue(String text), _)
        ? PLAIN_ADDRESS.matcher(text).matches()
        : (expression instanceof Expression.TupleConstructor || trees.items(expression) != null)
            && trees.children(expression).stream().allMatch(this::isPlain);
  }
}
