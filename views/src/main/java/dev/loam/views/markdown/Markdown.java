package dev.loam.views.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.views.review.Legible;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts users' text where neither GitHub nor GitLab reads markup, mentions, links or commands in it:
 * in code.
 */
final class Markdown {
  private static final int LONGEST_LINE = 1_000;
  private static final Pattern TICKS = Pattern.compile("`+");
  private static final Pattern SIGN = Pattern.compile("( *)([-+])( .*)");

  private Markdown() {}

  /** In bytes, which are never fewer than characters, however a service counts those. */
  static int size(CharSequence text) {
    return text.toString().getBytes(UTF_8).length;
  }

  static String code(String text) {
    String line = Legible.of(shorten(text, LONGEST_LINE)).replace('\n', ' ');
    String ticks = ticks(line, 1);
    String padding = ticks.length() > 1 ? " " : "";
    return ticks + padding + line + padding + ticks;
  }

  /** For a line of HTML, where backticks mean nothing. */
  static String htmlCode(String text) {
    return "<code>"
        + Legible.of(shorten(text, LONGEST_LINE))
            .replace('\n', ' ')
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
        + "</code>";
  }

  static String fenced(String language, String text) {
    String ticks = ticks(text, 3);
    return ticks + language + "\n" + Legible.of(text).stripTrailing() + "\n" + ticks + "\n\n";
  }

  private static String ticks(String text, int least) {
    return "`"
        .repeat(
            Math.max(
                least,
                1
                    + TICKS
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.end() - run.start())
                        .max()
                        .orElse(0)));
  }

  static String shorten(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }

  /**
   * Moves the signs to the margin, where they give a line its colour. In a text of several lines, a
   * sign may be the user's own.
   */
  static String coloured(String diff) {
    StringBuilder result = new StringBuilder();
    int textStart = -1;
    for (String line : diff.lines().toList()) {
      Matcher sign = SIGN.matcher(line);
      result
          .append(
              textStart < 0 && sign.matches()
                  ? sign.group(2) + sign.group(1) + sign.group(3)
                  : line)
          .append('\n');
      int indent = line.length() - line.stripLeading().length();
      if (textStart < 0 && line.contains("<<-EOT")) {
        textStart = indent + 2;
      } else if (indent <= textStart && line.startsWith("EOT", indent)) {
        textStart = -1;
      }
    }
    return result.toString();
  }
}
