package dev.loam.hcl.format;

import dev.loam.hcl.parser.Lexer;
import dev.loam.hcl.parser.Token;
import dev.loam.hcl.parser.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** A token with its text, as the formatter moves it about. */
record Word(Kind kind, String text) {
  static Word of(Token token, String source) {
    return new Word(token.kind(), source.substring(token.start(), token.end()));
  }

  static List<Word> scan(String source) {
    List<Word> words = new ArrayList<>();
    for (Token token : Lexer.scan(source)) {
      if (token.kind() != Kind.END) {
        words.add(of(token, source));
      }
    }
    return words;
  }

  boolean endsLine() {
    return kind.endsLine() && text.endsWith("\n");
  }

  boolean isComment() {
    return kind == Kind.LINE_COMMENT || kind == Kind.BLOCK_COMMENT;
  }
}
