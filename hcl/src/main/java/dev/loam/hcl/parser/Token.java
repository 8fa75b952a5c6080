package dev.loam.hcl.parser;

import dev.loam.values.Internal;

/** A token of the native syntax, as offsets into the text that was scanned. */
@Internal
public record Token(Kind kind, int start, int end) {
  /** What a token is. Spaces and tabs between tokens are not tokens. */
  public enum Kind {
    NAME,
    NUMBER,
    NEWLINE,
    /** Includes its line break, and counts as one. */
    LINE_COMMENT,
    BLOCK_COMMENT,
    OPEN_BRACE,
    CLOSE_BRACE,
    OPEN_BRACKET,
    CLOSE_BRACKET,
    OPEN_PARENTHESIS,
    CLOSE_PARENTHESIS,
    OPEN_QUOTE,
    CLOSE_QUOTE,
    /** Includes the line break after the marker. */
    OPEN_HEREDOC,
    /** Includes the indentation before the marker. */
    CLOSE_HEREDOC,
    /**
     * Literal text in a template, with escapes as written. It never goes past the end of a line.
     */
    TEXT,
    OPEN_INTERPOLATION,
    OPEN_DIRECTIVE,
    CLOSE_SEQUENCE,
    ASSIGN,
    ARROW,
    COMMA,
    DOT,
    ELLIPSIS,
    COLON,
    DOUBLE_COLON,
    QUESTION,
    BANG,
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
    /** Stands in for the closing quote of a string that reaches the end of its line. */
    MISSING_QUOTE,
    INVALID,
    END;

    /** 1 for a token that opens a bracketed part, -1 for one that closes it, otherwise 0. */
    public int nesting() {
      return switch (this) {
        case OPEN_BRACE, OPEN_BRACKET, OPEN_PARENTHESIS, OPEN_INTERPOLATION, OPEN_DIRECTIVE -> 1;
        case CLOSE_BRACE, CLOSE_BRACKET, CLOSE_PARENTHESIS, CLOSE_SEQUENCE -> -1;
        default -> 0;
      };
    }

    public boolean endsLine() {
      return this == NEWLINE || this == LINE_COMMENT;
    }
  }
}
