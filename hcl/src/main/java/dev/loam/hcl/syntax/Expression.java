package dev.loam.hcl.syntax;

import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.values.Internal;
import dev.loam.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression of either syntax. Runs of operators, accessors and template parts are flat lists,
 * so a tree is never deeper than its source is nested.
 */
public sealed interface Expression
    permits FunctionCall,
        Expression.Literal,
        Expression.Reference,
        Expression.Access,
        Expression.Unary,
        Expression.Operation,
        Expression.Conditional,
        Expression.Parenthesized,
        Expression.TupleConstructor,
        Expression.ObjectConstructor,
        Expression.For,
        Expression.Template,
        Expression.Interpolation,
        Expression.TemplateFor,
        Expression.JsonString,
        Expression.JsonObject,
        Expression.Invalid {
  Range range();

  /** A number, a bool, null, or a string with no template sequence in it. */
  @Internal
  record Literal(Value value, Range range) implements Expression {}

  /** A name, with the attributes and literal indexes that follow it. */
  @Internal
  record Reference(Traversal traversal) implements Expression {
    @Override
    public Range range() {
      return traversal.range();
    }
  }

  /** Accessors that are not part of a {@link Reference}, applied from left to right. */
  @Internal
  record Access(Expression source, List<Accessor> accessors, Range range) implements Expression {}

  /** {@code !a} or {@code -a} */
  @Internal
  record Unary(Operator operator, Expression operand, Range range) implements Expression {}

  /** Binary operators applied strictly from left to right; tighter ones are inside the operands. */
  @Internal
  record Operation(Expression first, List<Operand> rest, Range range) implements Expression {}

  /** An operator and what is on its right. */
  @Internal
  record Operand(Operator operator, Expression expression) {}

  /** {@code a ? b : c}, and the {@code if} directive of a template. */
  @Internal
  record Conditional(Expression condition, Expression whenTrue, Expression whenFalse, Range range)
      implements Expression {}

  /** {@code (a)} */
  @Internal
  record Parenthesized(Expression inner, Range range) implements Expression {}

  /** {@code [a, b]}, in either syntax. */
  @Internal
  record TupleConstructor(List<Expression> elements, Range range) implements Expression {}

  /** <code>{ a = b }</code>. A key that is a bare name stands for that name, not for its value. */
  @Internal
  record ObjectConstructor(List<Item> items, Range range) implements Expression {}

  /** A key and its value. */
  @Internal
  record Item(Expression key, Expression value) {}

  /** A {@code for} expression. It makes an object if it has a key, and otherwise a tuple. */
  @Internal
  record For(
      @Nullable String keyName,
      String valueName,
      Expression collection,
      @Nullable Expression key,
      Expression value,
      @Nullable Expression condition,
      boolean grouped,
      Range range)
      implements Expression {}

  /** Parts that are joined into a string. */
  @Internal
  record Template(List<Expression> parts, Range range) implements Expression {}

  /** A template that is one interpolation and nothing else, which keeps the value's type. */
  @Internal
  record Interpolation(Expression inner, Range range) implements Expression {}

  /** The {@code for} directive of a template: the loop's results, joined. */
  @Internal
  record TemplateFor(For loop, Range range) implements Expression {}

  /** A JSON string: a constant, a template or an expression, according to where it is used. */
  @Internal
  record JsonString(String text, Range range, Reader reader) implements Expression {
    /** Parses the string's content as native syntax. */
    public interface Reader {
      Expression template(Diagnostics diagnostics);

      Expression expression(Diagnostics diagnostics);
    }
  }

  /** A JSON object, with its properties in order and repeats kept. */
  @Internal
  record JsonObject(List<Property> properties, Range range) implements Expression {}

  /** A member of a JSON object. */
  @Internal
  record Property(JsonString name, Expression value) {}

  /** What stands in for text with a syntax error. Its value is unknown. */
  @Internal
  record Invalid(Range range) implements Expression {}
}
