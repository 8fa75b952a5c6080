package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Accessor;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import java.util.ArrayList;
import java.util.List;

/** Parses the attributes, indexes and splats that follow a term. */
final class AccessParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;

  AccessParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  /** The term with its accessors. The static ones right after a name join its traversal. */
  Expression after(Expression term) {
    if (!tokens.at(Kind.DOT) && !tokens.at(Kind.OPEN_BRACKET)) {
      return term;
    }
    List<Accessor> accessors = accessors();
    Expression source = term;
    List<Traversal.Step> steps = new ArrayList<>();
    if (term instanceof Expression.Reference(Traversal name)) {
      while (steps.size() < accessors.size()
          && accessors.get(steps.size()) instanceof Traversal.Step step) {
        steps.add(step);
      }
      Range range = steps.isEmpty() ? name.range() : name.range().to(steps.getLast().range());
      source =
          new Expression.Reference(
              new Traversal(name.root(), name.rootRange(), List.copyOf(steps), range));
    }
    return steps.size() == accessors.size()
        ? source
        : new Expression.Access(
            source,
            List.copyOf(accessors.subList(steps.size(), accessors.size())),
            term.range().to(accessors.getLast().range()));
  }

  // accessor = "." step | attributeSplat | index
  private List<Accessor> accessors() {
    List<Accessor> accessors = new ArrayList<>();
    while (tokens.at(Kind.DOT) || tokens.at(Kind.OPEN_BRACKET)) {
      Token first = tokens.next();
      if (first.kind() == Kind.OPEN_BRACKET) {
        accessors.add(index(first));
      } else {
        accessors.add(tokens.accept(Kind.STAR) ? attributeSplat(first) : step(first));
      }
    }
    return accessors;
  }

  // attributeSplat = "." "*" { "." step }
  private Accessor attributeSplat(Token first) {
    List<Accessor> each = new ArrayList<>();
    while (tokens.at(Kind.DOT)) {
      each.add(step(tokens.next()));
    }
    return new Accessor.Splat(List.copyOf(each), tokens.since(first));
  }

  // step = NAME | NUMBER
  private Accessor step(Token dot) {
    if (!tokens.at(Kind.NUMBER)) {
      Token name =
          tokens.expect(Kind.NAME, "Missing attribute name", "an attribute's name after the dot");
      return new Traversal.AttributeStep(tokens.text(name), tokens.since(dot));
    }
    String digits = tokens.text(tokens.next());
    Range range = tokens.since(dot);
    if (digits.contains(".")) {
      throw new SyntaxException(
          "Ambiguous index",
          "Two indexes in a row read as one decimal number. Write them in brackets, as in [0][1].",
          range);
    }
    return new Traversal.IndexStep(ExpressionParser.number(digits, range).value(), range);
  }

  // index = "[" expression "]" | "[" "*" "]" { accessor }
  private Accessor index(Token open) {
    if (tokens.accept(Kind.STAR)) {
      tokens.expect(Kind.CLOSE_BRACKET, "Unclosed splat", "\"]\" after \"[*\"");
      tokens.enter();
      List<Accessor> each = accessors();
      tokens.leave();
      return new Accessor.Splat(List.copyOf(each), tokens.since(open));
    }
    boolean lineBreaks = tokens.seeLineBreaks(false);
    Expression key = expressions.expression();
    tokens.expect(Kind.CLOSE_BRACKET, "Unclosed index", "\"]\" after the index");
    tokens.seeLineBreaks(lineBreaks);
    return key instanceof Expression.Literal literal
        ? new Traversal.IndexStep(literal.value(), tokens.since(open))
        : new Accessor.ComputedIndex(key, tokens.since(open));
  }
}
