package dev.loam.views.diagnostic;

import dev.loam.hcl.parser.Lexer;
import dev.loam.hcl.parser.Token;
import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.run.Secrets;
import java.util.BitSet;
import java.util.List;

/** Masks secrets in the strings and comments of source lines, and leaves names and labels whole. */
final class SourceMask {
  private SourceMask() {}

  /** The file's text from one offset up to another. */
  static String of(SourceFile file, int from, int to, Secrets secrets) {
    String code = file.text().substring(from, to);
    if (secrets.mask(code).equals(code)) {
      return code;
    }
    BitSet names = names(file);
    return secrets.mask(code, (start, end) -> names.nextClearBit(from + start) >= from + end);
  }

  private static BitSet names(SourceFile file) {
    List<Token> tokens = Lexer.scan(file.text());
    BitSet names = new BitSet();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.kind() == Kind.NAME
          || (token.kind() == Kind.TEXT && isLabel(file, tokens, index))) {
        names.set(token.start(), token.end());
      }
    }
    return names;
  }

  /** No string but a label is followed by another string or a brace. In JSON, labels are keys. */
  private static boolean isLabel(SourceFile file, List<Token> tokens, int text) {
    if (text + 2 >= tokens.size() || tokens.get(text + 1).kind() != Kind.CLOSE_QUOTE) {
      return false;
    }
    Kind next = tokens.get(text + 2).kind();
    return file.name().endsWith(".json")
        ? next == Kind.COLON
        : isHeader(tokens, text) && (next == Kind.OPEN_QUOTE || next == Kind.OPEN_BRACE);
  }

  /** Rules out a value in a line that does not parse, where anything may follow it. */
  private static boolean isHeader(List<Token> tokens, int text) {
    return text >= 2 && tokens.get(text - 2).kind() != Kind.ASSIGN;
  }
}
