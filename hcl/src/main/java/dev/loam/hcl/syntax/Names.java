package dev.loam.hcl.syntax;

import dev.loam.values.Internal;

/** What counts as an identifier. */
@Internal
public final class Names {
  private Names() {}

  public static boolean isIdentifier(String text) {
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      if (!isPart(text.codePointAt(at))) {
        return false;
      }
    }
    return !text.isEmpty() && isStart(text.codePointAt(0));
  }

  public static boolean isStart(int c) {
    if (c < 0x80) {
      return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }
    return Character.isUnicodeIdentifierStart(c);
  }

  public static boolean isPart(int c) {
    if (c < 0x80) {
      return isStart(c) || (c >= '0' && c <= '9') || c == '-';
    }
    return Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
  }
}
