package dev.loam.hcl.parser;

import dev.loam.hcl.source.Range;

/** Explains text that is no token, by the habit that probably led to it. */
final class InvalidText {
  private InvalidText() {}

  static SyntaxException explain(String text, Range range) {
    if (text.startsWith("/*")) {
      Range opener = new Range(range.file(), range.start(), range.start() + 2);
      return new SyntaxException(
          "Unclosed comment", "This comment needs a \"*/\" to end it.", opener);
    }
    int c = text.codePointAt(0);
    String detail =
        switch (c) {
          case '\'', '`' -> "Strings are written in double quotes.";
          case 0x201C, 0x201D, 0x2018, 0x2019 ->
              "This is a typographic quotation mark. Replace it with a straight double quote (\").";
          case ';' ->
              "Semicolons are not used. Put each argument on its own line, and separate elements"
                  + " with commas.";
          case '&', '|' ->
              "There are no bitwise operators. Did you mean \"" + text.repeat(2) + "\"?";
          case '^' -> "There is no \"^\" operator. For a power, call pow(base, exponent).";
          case '$' ->
              "\"${...}\" belongs inside a quoted string. Outside one, write the expression by"
                  + " itself.";
          case '\\' ->
              "A backslash does not continue a line. Put a long expression in parentheses instead.";
          case '\r' ->
              "This carriage return has no line feed after it. Save the file with LF or CRLF line"
                  + " endings.";
          case 0 -> "This is a NUL byte. If the file is saved as UTF-16, save it again as UTF-8.";
          case 0xA0 -> "This is a no-break space (U+00A0). Replace it with an ordinary space.";
          default ->
              "The character U+%04X has no meaning outside strings and comments.".formatted(c);
        };
    return new SyntaxException("Invalid character", detail, range);
  }
}
