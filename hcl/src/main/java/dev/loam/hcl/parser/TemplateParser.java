package dev.loam.hcl.parser;

import dev.loam.hcl.parser.TemplatePiece.*;
import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;
import dev.loam.values.Value;
import dev.loam.values.Whitespace;
import java.util.ArrayList;
import java.util.List;

/** Parses one template: a quoted string, a heredoc or a whole template file. */
final class TemplateParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final List<TemplatePiece> pieces = new ArrayList<>();
  private int next;

  TemplateParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  // template = '"' pieces '"' | OPEN_HEREDOC pieces CLOSE_HEREDOC
  Expression delimited(Token open) {
    boolean quoted = open.kind() == Kind.OPEN_QUOTE;
    readPieces(quoted);
    if (!tokens.accept(quoted ? Kind.CLOSE_QUOTE : Kind.CLOSE_HEREDOC)) {
      throw quoted ? unclosedString(open) : unclosedHeredoc(open);
    }
    if (!quoted && tokens.text(open).startsWith("<<-")) {
      removeSharedIndentation();
    }
    return assemble(tokens.since(open));
  }

  Expression bare() {
    Token first = tokens.peek();
    readPieces(false);
    return assemble(tokens.since(first));
  }

  private SyntaxException unclosedString(Token open) {
    return new SyntaxException(
        "Unclosed string",
        "A quoted string must end on the line where it starts. For a line break, write \\n"
            + " or use a heredoc.",
        tokens.range(Math.max(open.start(), tokens.peek().start() - 1), tokens.peek().start()));
  }

  private SyntaxException unclosedHeredoc(Token open) {
    String marker = tokens.text(open).strip().replaceFirst("^<<-?", "");
    return new SyntaxException(
        "Unclosed heredoc",
        "The heredoc that starts on line "
            + tokens.range(open).line()
            + " needs a line with only "
            + marker
            + " on it.",
        tokens.range(tokens.peek()));
  }

  // pieces = { TEXT | "${" expression "}" | "%{" directive "}" }
  // A "~" inside a brace strips the white space of the neighbouring TEXT, so of one line at most.
  private void readPieces(boolean quoted) {
    boolean stripNext = false;
    while (tokens.at(Kind.TEXT)
        || tokens.at(Kind.OPEN_INTERPOLATION)
        || tokens.at(Kind.OPEN_DIRECTIVE)) {
      Token token = tokens.next();
      if (token.kind() == Kind.TEXT) {
        Range range = tokens.range(token);
        String text = Escapes.decode(tokens.text(token), quoted, range);
        pieces.add(new Text(stripNext ? Whitespace.stripStart(text) : text, range));
        stripNext = false;
        continue;
      }
      if (tokens.text(token).endsWith("~")
          && !pieces.isEmpty()
          && pieces.getLast() instanceof Text last) {
        pieces.set(pieces.size() - 1, new Text(Whitespace.stripEnd(last.text()), last.range()));
      }
      boolean lineBreaks = tokens.seeLineBreaks(false);
      pieces.add(
          token.kind() == Kind.OPEN_DIRECTIVE
              ? directive(token)
              : new Insert(expressions.expression(), tokens.since(token)));
      stripNext = tokens.text(closeSequence(token)).startsWith("~");
      tokens.seeLineBreaks(lineBreaks);
    }
    pieces.add(new Stop("", tokens.range(tokens.peek())));
  }

  private Token closeSequence(Token open) {
    String summary = "Unclosed template sequence";
    if (tokens.at(Kind.END) || tokens.at(Kind.OPEN_QUOTE)) {
      throw new SyntaxException(
          summary, "This sequence needs a \"}\" before the string ends.", tokens.range(open));
    }
    String advice =
        tokens.at(Kind.COLON)
            ? " (for text meant for a shell or another program, write $${ instead of ${)"
            : "";
    return tokens.expect(Kind.CLOSE_SEQUENCE, summary, "\"}\" after the expression" + advice);
  }

  // directive = "if" expression | "else" | "endif" | "for" loopHead | "endfor"
  private TemplatePiece directive(Token open) {
    if (tokens.acceptWord("if")) {
      return new If(expressions.expression(), tokens.since(open));
    }
    if (tokens.acceptWord("for")) {
      return new For(new CollectionParser(tokens, expressions).loopHead(), tokens.since(open));
    }
    if (tokens.atWord("else") || tokens.atWord("endif") || tokens.atWord("endfor")) {
      return new Stop(tokens.text(tokens.next()), tokens.since(open));
    }
    throw tokens.unexpected(
        "Invalid template directive", "if, else, endif, for or endfor (for a plain %{, write %%{)");
  }

  /**
   * Blank lines neither count nor change. A line that starts with a sequence has no indentation.
   */
  private void removeSharedIndentation() {
    List<Integer> lineStarts = new ArrayList<>();
    int shared = Integer.MAX_VALUE;
    for (int i = 0; i < pieces.size() - 1; i++) {
      if (i > 0 && !(pieces.get(i - 1) instanceof Text before && before.text().endsWith("\n"))) {
        continue;
      }
      if (!(pieces.get(i) instanceof Text(String text, _))) {
        return;
      }
      int indentation = text.length() - Whitespace.stripStart(text).length();
      if (indentation < text.length() || !text.endsWith("\n")) {
        shared = Math.min(shared, indentation);
        lineStarts.add(i);
      }
    }
    for (int i : lineStarts) {
      Text line = (Text) pieces.get(i);
      pieces.set(i, new Text(line.text().substring(shared), line.range()));
    }
  }

  private Expression assemble(Range range) {
    if (pieces.size() == 2 && pieces.getFirst() instanceof Insert only) {
      return new Expression.Interpolation(only.expression(), range);
    }
    Expression template = section(range);
    stop("", range);
    return template;
  }

  // section = { TEXT | insert | if section [ else section ] endif | for section endfor }
  private Expression section(Range range) {
    List<Expression> parts = new ArrayList<>();
    boolean plain = true;
    while (!(pieces.get(next) instanceof Stop)) {
      TemplatePiece piece = pieces.get(next++);
      plain &= piece instanceof Text;
      parts.add(
          switch (piece) {
            case Text text -> joinedText(text);
            case Insert insert -> insert.expression();
            case If choice -> choice(choice);
            case For loop -> loop(loop);
            case Stop _ -> throw new AssertionError("a section ends before a stop");
          });
    }
    if (plain) {
      return new Expression.Literal(
          parts.isEmpty() ? Value.of("") : ((Expression.Literal) parts.getFirst()).value(), range);
    }
    return new Expression.Template(List.copyOf(parts), range);
  }

  private Expression joinedText(Text first) {
    StringBuilder joined = new StringBuilder(first.text());
    for (; pieces.get(next) instanceof Text text; next++) {
      joined.append(text.text());
    }
    return new Expression.Literal(
        Value.of(joined.toString()), first.range().to(pieces.get(next - 1).range()));
  }

  private Expression choice(If opener) {
    tokens.enter();
    Expression whenTrue = section(opener.range());
    Expression whenFalse = new Expression.Literal(Value.of(""), opener.range());
    if (pieces.get(next) instanceof Stop(String word, Range range) && word.equals("else")) {
      next++;
      whenFalse = section(range);
    }
    tokens.leave();
    return new Expression.Conditional(
        opener.condition(), whenTrue, whenFalse, stop("endif", opener.range()));
  }

  private Expression loop(For opener) {
    tokens.enter();
    Expression body = section(opener.range());
    tokens.leave();
    Range range = stop("endfor", opener.range());
    CollectionParser.LoopHead head = opener.head();
    return new Expression.TemplateFor(
        new Expression.For(
            head.keyName(), head.valueName(), head.collection(), null, body, null, false, range),
        range);
  }

  /** Takes the piece that must end a section, and gives the range from the opener to it. */
  private Range stop(String expected, Range opener) {
    Stop stop = (Stop) pieces.get(next++);
    if (stop.word().equals(expected)) {
      return opener.to(stop.range());
    }
    String detail =
        expected.isEmpty()
            ? "This %{ " + stop.word() + " } has no directive to belong to."
            : "The directive on line "
                + opener.line()
                + " needs its %{ "
                + expected
                + " } before this point.";
    throw new SyntaxException("Unbalanced template directives", detail, stop.range());
  }
}
