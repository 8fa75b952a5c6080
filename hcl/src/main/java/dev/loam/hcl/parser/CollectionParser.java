package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses tuples, objects and {@code for} expressions. */
final class CollectionParser {
  private static final String INVALID_FOR = "Invalid for expression";

  private final Tokens tokens;
  private final ExpressionParser expressions;

  /** What a {@code for} expression and a {@code for} directive both start with. */
  record LoopHead(@Nullable String keyName, String valueName, Expression collection) {}

  CollectionParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  // tuple = "[" ( for | [ expression { "," expression } [ "," ] ] ) "]"
  Expression tuple() {
    Token open = tokens.next();
    boolean lineBreaks = tokens.seeLineBreaks(false);
    if (tokens.acceptWord("for")) {
      return loop(open, lineBreaks);
    }
    List<Expression> elements = new ArrayList<>();
    while (!tokens.accept(Kind.CLOSE_BRACKET)) {
      elements.add(expressions.expression());
      if (!tokens.at(Kind.CLOSE_BRACKET)) {
        separator(open, "]");
      }
    }
    tokens.seeLineBreaks(lineBreaks);
    return new Expression.TupleConstructor(List.copyOf(elements), tokens.since(open));
  }

  // object = "{" ( for | { expression ( "=" | ":" ) expression ( "," | NEWLINE ) } ) "}"
  Expression object() {
    Token open = tokens.next();
    boolean lineBreaks = tokens.seeLineBreaks(false);
    if (tokens.acceptWord("for")) {
      return loop(open, lineBreaks);
    }
    tokens.seeLineBreaks(true);
    List<Expression.Item> items = new ArrayList<>();
    while (!tokens.accept(Kind.CLOSE_BRACE)) {
      if (tokens.peek().kind().endsLine()) {
        tokens.next();
        continue;
      }
      Expression key = expressions.expression();
      if (!tokens.accept(Kind.ASSIGN) && !tokens.accept(Kind.COLON)) {
        requireMore(open, "}");
        throw tokens.unexpected("Missing attribute value", "\"=\" and a value after the key");
      }
      items.add(new Expression.Item(key, expressions.expression()));
      if (!tokens.at(Kind.CLOSE_BRACE) && !tokens.peek().kind().endsLine()) {
        separator(open, "}");
      }
    }
    tokens.seeLineBreaks(lineBreaks);
    return new Expression.ObjectConstructor(List.copyOf(items), tokens.since(open));
  }

  /** Takes the comma between two elements of a bracketed list. */
  void separator(Token open, String closer) {
    if (!tokens.accept(Kind.COMMA)) {
      requireMore(open, closer);
      throw tokens.unexpected(
          "Missing comma or closing bracket",
          "a comma, or \""
              + closer
              + "\" to match the \""
              + tokens.text(open)
              + "\" on line "
              + tokens.range(open).line());
    }
  }

  private void requireMore(Token open, String closer) {
    if (tokens.at(Kind.END)) {
      throw new SyntaxException(
          "Unclosed bracket",
          "The text ends before the \"" + closer + "\" that matches this.",
          tokens.range(open));
    }
  }

  // for = "for" loopHead ":" [ expression "=>" ] expression [ "..." ] [ "if" expression ]
  private Expression loop(Token open, boolean lineBreaks) {
    boolean object = open.kind() == Kind.OPEN_BRACE;
    LoopHead head = loopHead();
    tokens.expect(Kind.COLON, INVALID_FOR, "\":\" after the collection");
    Expression key = null;
    Expression value = expressions.expression();
    if (tokens.accept(Kind.ARROW)) {
      key = value;
      value = expressions.expression();
    }
    boolean grouped = object && tokens.accept(Kind.ELLIPSIS);
    Expression condition = tokens.acceptWord("if") ? expressions.expression() : null;
    tokens.expect(
        object ? Kind.CLOSE_BRACE : Kind.CLOSE_BRACKET,
        INVALID_FOR,
        object ? "\"}\" to end it" : "\"]\" to end it");
    tokens.seeLineBreaks(lineBreaks);
    if (object && key == null) {
      throw new SyntaxException(
          INVALID_FOR,
          "In braces it makes an object, so it needs key => value. For a list, use square"
              + " brackets.",
          value.range());
    }
    if (!object && key != null) {
      throw new SyntaxException(
          INVALID_FOR,
          "In square brackets it makes a list, which has no keys. For an object, use braces.",
          key.range());
    }
    return new Expression.For(
        head.keyName(),
        head.valueName(),
        head.collection(),
        key,
        value,
        condition,
        grouped,
        tokens.since(open));
  }

  // loopHead = NAME [ "," NAME ] "in" expression
  LoopHead loopHead() {
    String keyName = null;
    String valueName =
        tokens.text(tokens.expect(Kind.NAME, INVALID_FOR, "a name for each element after \"for\""));
    if (tokens.accept(Kind.COMMA)) {
      keyName = valueName;
      valueName =
          tokens.text(tokens.expect(Kind.NAME, INVALID_FOR, "a second name after the comma"));
    }
    if (!tokens.acceptWord("in")) {
      throw tokens.unexpected(INVALID_FOR, "\"in\" and a collection");
    }
    return new LoopHead(keyName, valueName, expressions.expression());
  }
}
