package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import java.util.List;

/** The parser's place in the tokens. It hides comments, and line breaks where they mean nothing. */
final class Tokens {
  private final SourceFile file;
  private final String text;
  private final int base;
  private final List<Token> tokens;
  private int index;
  private int previousEnd;
  private int depth;
  private boolean lineBreaks;

  /** The text starts at {@code base} in the file; it is not the whole file inside a JSON string. */
  Tokens(SourceFile file, String text, int base, List<Token> tokens) {
    this.file = file;
    this.text = text;
    this.base = base;
    this.tokens = tokens;
  }

  /** Says whether line breaks are tokens from now on, and gives the earlier setting. */
  boolean seeLineBreaks(boolean visible) {
    boolean earlier = lineBreaks;
    lineBreaks = visible;
    return earlier;
  }

  Token peek() {
    return tokens.get(visible());
  }

  private int visible() {
    int at = index;
    while (tokens.get(at).kind() == Kind.BLOCK_COMMENT
        || (!lineBreaks && tokens.get(at).kind().endsLine())) {
      at++;
    }
    return at;
  }

  Token next() {
    int at = visible();
    Token token = tokens.get(at);
    index = token.kind() == Kind.END ? at : at + 1;
    previousEnd = token.end();
    return token;
  }

  boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  boolean atWord(String word) {
    Token token = peek();
    return token.kind() == Kind.NAME
        && token.end() - token.start() == word.length()
        && text.startsWith(word, token.start());
  }

  boolean accept(Kind kind) {
    boolean found = at(kind);
    if (found) {
      next();
    }
    return found;
  }

  boolean acceptWord(String word) {
    return atWord(word) && accept(Kind.NAME);
  }

  Token expect(Kind kind, String summary, String expected) {
    if (!at(kind)) {
      throw unexpected(summary, expected);
    }
    return next();
  }

  /** The error for the next token, given a phrase for what belongs in its place. */
  SyntaxException unexpected(String summary, String expected) {
    Token token = peek();
    if (token.kind() == Kind.INVALID) {
      return InvalidText.explain(text(token), range(token));
    }
    String found =
        switch (token.kind()) {
          case END -> "the end of the text";
          case NEWLINE, LINE_COMMENT -> "the end of the line";
          case OPEN_QUOTE -> "a quoted string";
          case OPEN_HEREDOC -> "a heredoc";
          // Names and numbers are not repeated: in a variable's value they may be secret.
          case NAME -> "a name";
          case NUMBER -> "a number";
          default -> "\"" + text(token) + "\"";
        };
    return new SyntaxException(
        summary, "Expected " + expected + ", but found " + found + ".", range(token));
  }

  /** Goes one level deeper; {@link #leave} comes back. */
  void enter() {
    if (++depth > Limits.NESTING_DEPTH) {
      throw SyntaxException.tooDeep(range(peek()));
    }
  }

  void leave() {
    depth--;
  }

  /** A place to start again from after an error. */
  record Mark(int index, int depth) {}

  Mark mark() {
    return new Mark(visible(), depth);
  }

  /** Moves past the broken argument or block that starts at the mark. */
  void skipItem(Mark start) {
    index = new ParserRecovery(text, tokens).endOfItem(start.index(), index);
    depth = start.depth();
    lineBreaks = true;
  }

  String text(Token token) {
    return text.substring(token.start(), token.end());
  }

  Range range(Token token) {
    return range(token.start(), token.end());
  }

  Range range(int start, int end) {
    return new Range(file, base + start, base + end);
  }

  /** From a token to the last one taken. */
  Range since(Token first) {
    return range(first.start(), Math.max(first.end(), previousEnd));
  }
}
