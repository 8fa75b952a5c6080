package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.syntax.Names;
import dev.loam.values.Internal;
import dev.loam.values.Whitespace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Splits native source into tokens. It never fails: what it cannot read is an invalid token. */
@Internal
public final class Lexer {
  private enum Mode {
    CODE,
    SEQUENCE,
    QUOTED,
    HEREDOC,
    BARE
  }

  /** A construct that the scan is inside of. */
  private static final class Context {
    final Mode mode;
    final String marker;
    int braces;

    Context(Mode mode, String marker) {
      this.mode = mode;
      this.marker = marker;
    }
  }

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Context> outer = new ArrayDeque<>();
  private Context context;
  private int position;

  private Lexer(String text, Mode mode) {
    this.text = text;
    this.context = new Context(mode, "");
  }

  /** The tokens of a file or an expression. The last is always the end token. */
  public static List<Token> scan(String text) {
    return new Lexer(text, Mode.CODE).run();
  }

  /** The tokens of a template that has no delimiters around it. */
  static List<Token> scanTemplate(String text) {
    return new Lexer(text, Mode.BARE).run();
  }

  private List<Token> run() {
    // The parser refuses the text before it gets as deep as this, so the rest is not needed.
    int nesting = 0;
    int seen = 0;
    while (position < text.length() && nesting <= 2 * Limits.NESTING_DEPTH) {
      switch (context.mode) {
        case CODE, SEQUENCE -> code();
        case QUOTED -> quoted();
        case HEREDOC, BARE -> line();
      }
      for (; seen < tokens.size(); seen++) {
        nesting += tokens.get(seen).kind().nesting();
      }
    }
    emit(Kind.END, 0);
    return tokens;
  }

  private void code() {
    char c = text.charAt(position);
    char next = at(position + 1);
    switch (c) {
      case ' ', '\t' -> position++;
      case '\n' -> emit(Kind.NEWLINE, 1);
      case '\r' -> either('\n', Kind.NEWLINE, Kind.INVALID);
      case '#' -> lineComment();
      case '/' -> slash(next);
      case '"' -> enter(Kind.OPEN_QUOTE, 1, new Context(Mode.QUOTED, ""));
      case '{' -> {
        context.braces++;
        emit(Kind.OPEN_BRACE, 1);
      }
      case '}' -> {
        if (endsSequence()) {
          leave(Kind.CLOSE_SEQUENCE, 1);
        } else {
          context.braces--;
          emit(Kind.CLOSE_BRACE, 1);
        }
      }
      case '~' -> {
        if (next == '}' && endsSequence()) {
          leave(Kind.CLOSE_SEQUENCE, 2);
        } else {
          emit(Kind.INVALID, 1);
        }
      }
      case '[' -> emit(Kind.OPEN_BRACKET, 1);
      case ']' -> emit(Kind.CLOSE_BRACKET, 1);
      case '(' -> emit(Kind.OPEN_PARENTHESIS, 1);
      case ')' -> emit(Kind.CLOSE_PARENTHESIS, 1);
      case ',' -> emit(Kind.COMMA, 1);
      case '?' -> emit(Kind.QUESTION, 1);
      case '+' -> emit(Kind.PLUS, 1);
      case '-' -> emit(Kind.MINUS, 1);
      case '*' -> emit(Kind.STAR, 1);
      case '%' -> emit(Kind.PERCENT, 1);
      case ':' -> either(':', Kind.DOUBLE_COLON, Kind.COLON);
      case '!' -> either('=', Kind.NOT_EQUAL, Kind.BANG);
      case '>' -> either('=', Kind.GREATER_OR_EQUAL, Kind.GREATER);
      case '&' -> either('&', Kind.AND, Kind.INVALID);
      case '|' -> either('|', Kind.OR, Kind.INVALID);
      case '=' ->
          either(next == '>' ? '>' : '=', next == '>' ? Kind.ARROW : Kind.EQUAL, Kind.ASSIGN);
      case '.' -> {
        boolean three = text.startsWith("...", position);
        emit(three ? Kind.ELLIPSIS : Kind.DOT, three ? 3 : 1);
      }
      case '<' -> {
        if (next != '<' || !heredoc()) {
          either('=', Kind.LESS_OR_EQUAL, Kind.LESS);
        }
      }
      default -> word(c);
    }
  }

  private boolean endsSequence() {
    return context.mode == Mode.SEQUENCE && context.braces == 0;
  }

  private void slash(char next) {
    if (next == '/') {
      lineComment();
    } else if (next == '*') {
      int close = text.indexOf("*/", position + 2);
      emitTo(close < 0 ? Kind.INVALID : Kind.BLOCK_COMMENT, close < 0 ? text.length() : close + 2);
    } else {
      emit(Kind.SLASH, 1);
    }
  }

  /**
   * In a file whose lines end in lone carriage returns, a comment must not swallow all the rest.
   */
  private void lineComment() {
    int end = nextLine();
    boolean onlyLine = end == text.length() && text.lastIndexOf('\n', position) < 0;
    int lone = onlyLine ? text.indexOf('\r', position) : -1;
    emitTo(Kind.LINE_COMMENT, lone >= 0 && lone < end - 2 ? lone : end);
  }

  private void word(char c) {
    if (isDigit(c)) {
      emitTo(Kind.NUMBER, numberEnd());
    } else if (nameEnd(position) > position) {
      emitTo(Kind.NAME, nameEnd(position));
    } else {
      emit(Kind.INVALID, Character.charCount(text.codePointAt(position)));
    }
  }

  /** Takes any run of digits, points and exponents, so that 1.2.3 is one bad number. */
  private int numberEnd() {
    int end = position;
    for (int i = position; ; i++) {
      char c = at(i);
      if (c == 'e' || c == 'E') {
        i += at(i + 1) == '+' || at(i + 1) == '-' ? 2 : 1;
      } else if (c == '.') {
        continue;
      }
      if (!isDigit(at(i))) {
        return end;
      }
      end = i + 1;
    }
  }

  private int nameEnd(int start) {
    int end = start;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (end == start ? !Names.isStart(c) : !Names.isPart(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  private boolean heredoc() {
    int start = position + (at(position + 2) == '-' ? 3 : 2);
    int end = nameEnd(start);
    int lineBreak = at(end) == '\r' ? end + 1 : end;
    if (end == start || at(lineBreak) != '\n') {
      return false;
    }
    enter(
        Kind.OPEN_HEREDOC,
        lineBreak + 1 - position,
        new Context(Mode.HEREDOC, text.substring(start, end)));
    return true;
  }

  private void quoted() {
    int end = position;
    while (end < text.length() && at(end) != '"' && !isBreak(at(end)) && !opensSequence(end)) {
      end +=
          at(end) == '\\' && end + 1 < text.length() && !isBreak(at(end + 1))
              ? 2
              : literalLength(end);
    }
    if (end > position) {
      emitTo(Kind.TEXT, end);
    } else if (at(end) == '"') {
      leave(Kind.CLOSE_QUOTE, 1);
    } else if (isBreak(at(end))) {
      leave(Kind.MISSING_QUOTE, 0);
    } else {
      sequence();
    }
  }

  private void line() {
    if (context.mode == Mode.HEREDOC && text.charAt(position - 1) == '\n') {
      int end = nextLine();
      if (Whitespace.strip(text.substring(position, end)).equals(context.marker)) {
        end -= at(end - 1) == '\n' ? (at(end - 2) == '\r' ? 2 : 1) : 0;
        leave(Kind.CLOSE_HEREDOC, end - position);
        return;
      }
    }
    int end = position;
    while (end < text.length() && !opensSequence(end)) {
      end += literalLength(end);
      if (at(end - 1) == '\n') {
        break;
      }
    }
    if (end > position) {
      emitTo(Kind.TEXT, end);
    } else {
      sequence();
    }
  }

  private void sequence() {
    Kind kind = at(position) == '$' ? Kind.OPEN_INTERPOLATION : Kind.OPEN_DIRECTIVE;
    enter(kind, at(position + 2) == '~' ? 3 : 2, new Context(Mode.SEQUENCE, ""));
  }

  private boolean opensSequence(int offset) {
    return (at(offset) == '$' || at(offset) == '%') && at(offset + 1) == '{';
  }

  /** An escaped sequence opener is taken whole, so that its brace opens nothing. */
  private int literalLength(int offset) {
    return at(offset) == at(offset + 1) && opensSequence(offset + 1) ? 3 : 1;
  }

  private int nextLine() {
    int lineBreak = text.indexOf('\n', position);
    return lineBreak < 0 ? text.length() : lineBreak + 1;
  }

  private char at(int offset) {
    return offset < text.length() ? text.charAt(offset) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }

  private void either(char second, Kind pair, Kind single) {
    boolean paired = at(position + 1) == second;
    emit(paired ? pair : single, paired ? 2 : 1);
  }

  private void enter(Kind kind, int length, Context inner) {
    emit(kind, length);
    outer.push(context);
    context = inner;
  }

  private void leave(Kind kind, int length) {
    emit(kind, length);
    context = outer.pop();
  }

  private void emit(Kind kind, int length) {
    emitTo(kind, position + length);
  }

  private void emitTo(Kind kind, int end) {
    tokens.add(new Token(kind, position, end));
    position = end;
  }
}
