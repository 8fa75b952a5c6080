package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expression.*;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.hcl.syntax.Operator;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.NumberValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses native expressions by recursive descent. */
final class ExpressionParser {
  private final Tokens tokens;
  private final AccessParser accesses;
  private final CollectionParser collections;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
    this.accesses = new AccessParser(tokens, this);
    this.collections = new CollectionParser(tokens, this);
  }

  // expression = operation [ "?" expression ":" expression ]
  Expression expression() {
    Expression condition = operation(1);
    if (!tokens.accept(Kind.QUESTION)) {
      return condition;
    }
    tokens.enter();
    Expression whenTrue = expression();
    tokens.expect(
        Kind.COLON, "Incomplete conditional", "\":\" and the result for a false condition");
    Expression whenFalse = expression();
    tokens.leave();
    return new Conditional(condition, whenTrue, whenFalse, condition.range().to(whenFalse.range()));
  }

  // operation = operand { operator operand }
  private Expression operation(int loosest) {
    tokens.enter();
    Expression result = operand();
    Operator operator = binary(loosest);
    if (operator != null) {
      List<Operand> rest = new ArrayList<>();
      for (; operator != null; operator = binary(loosest)) {
        tokens.next();
        rest.add(new Operand(operator, operation(operator.precedence() + 1)));
      }
      result =
          new Operation(
              result, List.copyOf(rest), result.range().to(rest.getLast().expression().range()));
    }
    tokens.leave();
    return result;
  }

  private @Nullable Operator binary(int loosest) {
    Operator operator =
        switch (tokens.peek().kind()) {
          case OR -> Operator.OR;
          case AND -> Operator.AND;
          case EQUAL -> Operator.EQUAL;
          case NOT_EQUAL -> Operator.NOT_EQUAL;
          case LESS -> Operator.LESS;
          case LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
          case GREATER -> Operator.GREATER;
          case GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
          case PLUS -> Operator.ADD;
          case MINUS -> Operator.SUBTRACT;
          case STAR -> Operator.MULTIPLY;
          case SLASH -> Operator.DIVIDE;
          case PERCENT -> Operator.MODULO;
          default -> null;
        };
    return operator != null && operator.precedence() >= loosest ? operator : null;
  }

  // operand = ( "-" | "!" ) operand | term { accessor }
  // term    = NUMBER | NAME | call | template | tuple | object | "(" expression ")"
  private Expression operand() {
    Expression term =
        switch (tokens.peek().kind()) {
          case MINUS -> unary(Operator.NEGATE);
          case BANG -> unary(Operator.NOT);
          case NUMBER -> {
            Token digits = tokens.next();
            yield number(tokens.text(digits), tokens.range(digits));
          }
          case NAME -> name(tokens.next());
          case OPEN_QUOTE, OPEN_HEREDOC ->
              new TemplateParser(tokens, this).delimited(tokens.next());
          case OPEN_BRACKET -> collections.tuple();
          case OPEN_BRACE -> collections.object();
          case OPEN_PARENTHESIS -> parenthesized();
          default -> throw missingExpression();
        };
    return accesses.after(term);
  }

  private SyntaxException missingExpression() {
    String advice =
        tokens.peek().kind().endsLine()
            ? " (one that spans lines needs parentheses around it)"
            : tokens.at(Kind.LESS)
                ? " (a heredoc starts with <<NAME and nothing after it, not even a space)"
                : "";
    return tokens.unexpected("Missing expression", "an expression" + advice);
  }

  private Expression unary(Operator operator) {
    Token symbol = tokens.next();
    tokens.enter();
    Expression operand = operand();
    tokens.leave();
    return new Unary(operator, operand, tokens.since(symbol));
  }

  static Literal number(String text, Range range) {
    try {
      return new Literal(
          NumberValue.parse(text)
              .orElseThrow(() ->
                  new ValueException(
                      "it may have one decimal point and one exponent; text needs quotes")),
          range);
    } catch (ValueException e) {
      throw new SyntaxException(
          "Invalid number", "This is not a usable number: " + e.getMessage() + ".", range);
    }
  }

  private Expression name(Token token) {
    if (tokens.at(Kind.OPEN_PARENTHESIS) || tokens.at(Kind.DOUBLE_COLON)) {
      return call(token);
    }
    String name = tokens.text(token);
    Range range = tokens.range(token);
    return switch (name) {
      case "true" -> new Literal(Value.TRUE, range);
      case "false" -> new Literal(Value.FALSE, range);
      case "null" -> new Literal(Value.NULL, range);
      default -> new Reference(new Traversal(name, range, List.of(), range));
    };
  }

  // call = NAME { "::" NAME } "(" [ expression { "," expression } [ "," | "..." ] ] ")"
  private Expression call(Token first) {
    StringBuilder name = new StringBuilder(tokens.text(first));
    while (tokens.accept(Kind.DOUBLE_COLON)) {
      name.append("::")
          .append(
              tokens.text(
                  tokens.expect(Kind.NAME, "Incomplete function name", "a name after \"::\"")));
    }
    Range nameRange = tokens.since(first);
    Token open =
        tokens.expect(Kind.OPEN_PARENTHESIS, "Incomplete function call", "\"(\" and the arguments");
    boolean lineBreaks = tokens.seeLineBreaks(false);
    List<Expression> arguments = new ArrayList<>();
    boolean expands = false;
    while (!expands && !tokens.at(Kind.CLOSE_PARENTHESIS)) {
      arguments.add(expression());
      expands = tokens.accept(Kind.ELLIPSIS);
      if (!expands && !tokens.at(Kind.CLOSE_PARENTHESIS)) {
        collections.separator(open, ")");
      }
    }
    tokens.expect(
        Kind.CLOSE_PARENTHESIS,
        "Misplaced expansion",
        "\")\", since only the last argument may have \"...\"");
    tokens.seeLineBreaks(lineBreaks);
    return new FunctionCall(
        name.toString(), nameRange, List.copyOf(arguments), expands, tokens.since(first));
  }

  private Expression parenthesized() {
    Token open = tokens.next();
    boolean lineBreaks = tokens.seeLineBreaks(false);
    Expression inner = expression();
    if (!tokens.accept(Kind.CLOSE_PARENTHESIS)) {
      throw tokens.unexpected(
          "Unclosed parenthesis", "\")\" to match the \"(\" on line " + tokens.range(open).line());
    }
    tokens.seeLineBreaks(lineBreaks);
    return new Parenthesized(inner, tokens.since(open));
  }
}
