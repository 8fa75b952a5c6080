package dev.loam.views.value;

import dev.loam.hcl.parser.Hcl;
import java.util.HexFormat;

/** Quotes strings for display. */
public final class Quoting {
  private static final String NAMED = "\u0007\b\f\n\r\t\u000b\\\"";
  private static final String NAMES = "abfnrtv\\\"";

  private Quoting() {}

  /** In double quotes, with all that does not print escaped as Terraform escapes it. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c >= ' ' && c < 0x7f && c != '"' && c != '\\') {
        quoted.append((char) c);
      } else if (NAMED.indexOf(c) >= 0) {
        quoted.append('\\').append(NAMES.charAt(NAMED.indexOf(c)));
      } else if (prints(c)) {
        quoted.appendCodePoint(c);
      } else {
        quoted
            .append('\\')
            .append(c < 0x80 ? "x" : c <= 0xffff ? "u" : "U")
            .append(HexFormat.of().toHexDigits(c, c < 0x80 ? 2 : c <= 0xffff ? 4 : 8));
      }
    }
    return quoted.append('"').toString();
  }

  /** An attribute's name: bare if it is an identifier, and otherwise quoted. */
  public static String name(String name) {
    return Hcl.isIdentifier(name) ? name : quote(name);
  }

  /** One word of a command that the reader can paste into a POSIX shell. */
  public static String forShell(String word) {
    boolean plain =
        !word.isEmpty()
            && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "._-/".indexOf(c) >= 0);
    return plain ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static boolean prints(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
