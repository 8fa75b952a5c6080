package dev.loam.hcl.parser;

import dev.loam.hcl.source.Range;
import java.util.HexFormat;

/** Decodes the escapes in a template's literal text. */
final class Escapes {
  private Escapes() {}

  /** Backslashes are escapes only in quoted strings; a doubled sequence opener is one anywhere. */
  static String decode(String raw, boolean quoted, Range range) {
    if (raw.indexOf('{') < 0 && !(quoted && raw.indexOf('\\') >= 0)) {
      return raw;
    }
    StringBuilder text = new StringBuilder(raw.length());
    int i = 0;
    while (i < raw.length()) {
      char c = raw.charAt(i);
      if (raw.startsWith("$${", i) || raw.startsWith("%%{", i)) {
        text.append(c).append('{');
        i += 3;
      } else if (c == '\\' && quoted) {
        char letter = i + 1 < raw.length() ? raw.charAt(i + 1) : ' ';
        int end = Math.min(raw.length(), i + (letter == 'u' ? 6 : letter == 'U' ? 10 : 2));
        text.appendCodePoint(
            escaped(
                letter,
                raw.substring(i, end),
                new Range(range.file(), range.start() + i, range.start() + end)));
        i = end;
      } else {
        text.append(c);
        i++;
      }
    }
    return text.toString();
  }

  private static int escaped(char letter, String escape, Range range) {
    return switch (letter) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case '"', '\\' -> letter;
      case 'u', 'U' -> codePoint(escape.substring(2), letter == 'u' ? 4 : 8, range);
      default ->
          throw new SyntaxException(
              "Invalid escape",
              "A backslash may be followed by n, r, t, \", u, U or another backslash. For a"
                  + " backslash itself, write two; for ${ or %{, write $${ or %%{.",
              range);
    };
  }

  private static int codePoint(String digits, int length, Range range) {
    if (digits.length() == length && digits.chars().allMatch(HexFormat::isHexDigit)) {
      int c = HexFormat.fromHexDigits(digits);
      if (Character.isValidCodePoint(c) && Character.getType(c) != Character.SURROGATE) {
        return c;
      }
    }
    throw new SyntaxException(
        "Invalid escape",
        "This escape needs " + length + " hexadecimal digits that number a Unicode character.",
        range);
  }
}
