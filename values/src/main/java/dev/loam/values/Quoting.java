package dev.loam.values;

import java.util.HexFormat;

/** Puts text in double quotes, with escapes for what cannot be shown. */
@Internal
public enum Quoting {
  /** Go's escapes: for messages, for diffs, and for the order of a set's members. */
  DISPLAY("\007\b\f\n\r\t\013\"\\", "abfnrtv\"\\"),

  /** An HCL string that reads back as exactly the text. */
  SOURCE("\n\r\t\"\\", "nrt\"\\");

  private final String named;
  private final String names;

  Quoting(String named, String names) {
    this.named = named;
    this.names = names;
  }

  public String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      int name = point < ' ' || point == '"' || point == '\\' ? named.indexOf(point) : -1;
      if (name >= 0) {
        quoted.append('\\').append(names.charAt(name));
      } else if (this == SOURCE && (point == '$' || point == '%') && text.startsWith("{", i)) {
        quoted.repeat(point, 2);
      } else if (isPrintable(point)) {
        quoted.appendCodePoint(point);
      } else {
        int digits = point < 0x80 && this == DISPLAY ? 2 : point < 0x10000 ? 4 : 8;
        quoted.append(digits == 2 ? "\\x" : digits == 4 ? "\\u" : "\\U");
        quoted.append(HexFormat.of().toHexDigits(point, digits));
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isPrintable(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> point == ' ';
      default -> true;
    };
  }
}
