package dev.loam.hcl.format;

import dev.loam.hcl.parser.Token.Kind;
import org.jspecify.annotations.Nullable;

/** Decides whether a space separates two neighbouring words. */
final class Spacing {
  private Spacing() {}

  /** {@code before} is the kind of the word in front of {@code word}, if there is one. */
  static boolean between(@Nullable Kind before, Word word, Kind next) {
    Kind kind = word.kind();
    if (next == Kind.NEWLINE
        || kind == Kind.DOT
        || next == Kind.DOT
        || next == Kind.COMMA
        || next == Kind.ELLIPSIS) {
      return false;
    }
    if (kind == Kind.NAME
        ? next == Kind.OPEN_PARENTHESIS || next == Kind.DOUBLE_COLON
        : kind == Kind.DOUBLE_COLON) {
      return false;
    }
    if (kind == Kind.COMMA) {
      return true;
    }
    if (kind == Kind.TEXT
        || kind == Kind.OPEN_QUOTE
        || kind == Kind.OPEN_HEREDOC
        || next == Kind.TEXT
        || next == Kind.CLOSE_QUOTE
        || next == Kind.CLOSE_HEREDOC) {
      return false;
    }
    if (before == Kind.NAME && kind == Kind.NAME && word.text().equals("in")) {
      return true;
    }
    if (next == Kind.OPEN_BRACKET
        && (kind == Kind.NAME || kind == Kind.NUMBER || kind.nesting() < 0)) {
      return false;
    }
    if (kind == Kind.MINUS || kind == Kind.BANG) {
      return kind == Kind.MINUS && !startsOperand(before);
    }
    if (kind == Kind.OPEN_BRACE || next == Kind.CLOSE_BRACE) {
      return kind != Kind.OPEN_BRACE || next != Kind.CLOSE_BRACE;
    }
    if ((opensSequence(kind) && next == Kind.OPEN_BRACE)
        || (kind == Kind.CLOSE_BRACE && next == Kind.CLOSE_SEQUENCE)) {
      return true;
    }
    return !(kind == Kind.CLOSE_SEQUENCE && opensSequence(next))
        && kind.nesting() <= 0
        && next.nesting() >= 0;
  }

  private static boolean opensSequence(Kind kind) {
    return kind == Kind.OPEN_INTERPOLATION || kind == Kind.OPEN_DIRECTIVE;
  }

  /** Whether a minus after this is taken for a sign. Like Terraform, this misses a few places. */
  private static boolean startsOperand(@Nullable Kind before) {
    return before == null
        || switch (before) {
          case OPEN_PARENTHESIS,
              OPEN_BRACE,
              OPEN_BRACKET,
              ASSIGN,
              COLON,
              COMMA,
              QUESTION,
              PLUS,
              MINUS,
              STAR,
              SLASH,
              PERCENT,
              EQUAL,
              NOT_EQUAL,
              LESS,
              LESS_OR_EQUAL,
              GREATER,
              GREATER_OR_EQUAL,
              AND,
              OR,
              BANG ->
              true;
          default -> false;
        };
  }
}
