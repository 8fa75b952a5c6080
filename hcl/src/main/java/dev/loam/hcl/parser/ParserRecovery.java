package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Finds where parsing can go on after an error, so that one mistake gives one message. */
final class ParserRecovery {
  private final String text;
  private final List<Token> tokens;

  ParserRecovery(String text, List<Token> tokens) {
    this.text = text;
    this.tokens = tokens;
  }

  /** The index of the first token after the item that starts at {@code start}. */
  int endOfItem(int start, int failure) {
    int end = balancedEnd(start, failure);
    return end >= 0 ? end : indentedEnd(start);
  }

  /** The first line break outside all brackets, or -1 if the brackets do not pair up. */
  private int balancedEnd(int start, int failure) {
    Deque<Kind> closers = new ArrayDeque<>();
    for (int i = start; tokens.get(i).kind() != Kind.END; i++) {
      Kind kind = tokens.get(i).kind();
      if (kind.nesting() > 0) {
        closers.push(closer(kind));
      } else if (kind == Kind.MISSING_QUOTE || (kind.nesting() < 0 && closers.poll() != kind)) {
        return -1;
      } else if (kind.endsLine() && closers.isEmpty() && i + 1 >= failure && mayFollowItem(i + 1)) {
        return i + 1;
      }
    }
    return -1;
  }

  private static Kind closer(Kind opener) {
    return switch (opener) {
      case OPEN_BRACE -> Kind.CLOSE_BRACE;
      case OPEN_BRACKET -> Kind.CLOSE_BRACKET;
      case OPEN_PARENTHESIS -> Kind.CLOSE_PARENTHESIS;
      default -> Kind.CLOSE_SEQUENCE;
    };
  }

  /** The next item that is indented no further than this one, or a brace that is indented less. */
  private int indentedEnd(int start) {
    int indentation = indentation(start);
    int i = start;
    while (tokens.get(i).kind() != Kind.END) {
      if (tokens.get(i++).kind().endsLine() && mayFollowItem(i)) {
        boolean brace = tokens.get(i).kind() == Kind.CLOSE_BRACE;
        if (indentation(i) < indentation + (brace ? 0 : 1)) {
          break;
        }
      }
    }
    return i;
  }

  /** Tells the next item from the rest of an expression that was wrongly spread over lines. */
  private boolean mayFollowItem(int index) {
    return switch (tokens.get(index).kind()) {
      case CLOSE_BRACE, END -> true;
      case NAME ->
          switch (tokens.get(index + 1).kind()) {
            case ASSIGN, OPEN_BRACE -> true;
            case NAME, OPEN_QUOTE -> !endsInsideString(index);
            default -> false;
          };
      default -> false;
    };
  }

  /** Such a line most likely holds the closing quote of a string that began on an earlier one. */
  private boolean endsInsideString(int index) {
    int last = index;
    while (!tokens.get(last + 1).kind().endsLine() && tokens.get(last + 1).kind() != Kind.END) {
      last++;
    }
    return tokens.get(last).kind() == Kind.MISSING_QUOTE;
  }

  private int indentation(int index) {
    int lineStart = text.lastIndexOf('\n', tokens.get(index).start() - 1) + 1;
    int end = lineStart;
    while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return end - lineStart;
  }
}
