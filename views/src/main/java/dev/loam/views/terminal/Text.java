package dev.loam.views.terminal;

import dev.loam.model.Phrase;
import java.util.ArrayList;
import java.util.List;

/** Output under construction. Outside text cannot put a control sequence into it. */
public final class Text {
  private static final char ESCAPE = 0x1b;
  private static final char CONTROL_PICTURES = 0x2400;

  private final StringBuilder content = new StringBuilder();
  private final boolean colour;

  public Text(boolean colour) {
    this.colour = colour;
  }

  /** Adds loam's own words, whose {@link Ansi} sequences are dropped when colour is off. */
  public Text styled(String own) {
    int from = 0;
    if (!colour) {
      for (int at = own.indexOf(ESCAPE); at >= 0; at = own.indexOf(ESCAPE, from)) {
        content.append(own, from, at);
        from = own.indexOf('m', at) + 1;
      }
    }
    content.append(own, from, own.length());
    return this;
  }

  /** Adds any text. Control characters other than tabs and line ends become visible symbols. */
  public Text add(String text) {
    int from = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)
          && c != '\n'
          && c != '\t'
          && !(c == '\r' && text.startsWith("\n", i + 1))) {
        content
            .append(text, from, i)
            .append(c < ' ' ? (char) (CONTROL_PICTURES + c) : c == 0x7f ? '␡' : '\ufffd');
        from = i + 1;
      }
    }
    content.append(text, from, text.length());
    return this;
  }

  /** Adds any text and ends the line. */
  public Text line(String text) {
    return add(text + "\n");
  }

  /** Adds any text as lines of at most {@code width}. Indented lines and long words stay whole. */
  public Text paragraphs(String text, int width) {
    wrap(text, width).forEach(this::line);
    return this;
  }

  public Text spaces(int count) {
    content.repeat(' ', Math.max(count, 0));
    return this;
  }

  public boolean hasLineBreak() {
    return content.indexOf("\n") >= 0;
  }

  public Text add(Text other) {
    content.append(other.content);
    return this;
  }

  /** An empty text with the same colour setting. */
  public Text fresh() {
    return new Text(colour);
  }

  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    text.lines()
        .forEach(line -> {
          int from = 0;
          while (!line.startsWith(" ") && line.length() - from > width) {
            int end = from + width;
            while (end > from && !mayBreak(line, end)) {
              end--;
            }
            if (end == from) {
              end = from + width;
              while (end < line.length() && !mayBreak(line, end)) {
                end++;
              }
            }
            if (end == line.length()) {
              break;
            }
            lines.add(line.substring(from, end));
            from = end + 1;
          }
          lines.add(line.substring(from));
        });
    return lines;
  }

  private static boolean mayBreak(String line, int index) {
    return line.charAt(index) == ' ' && !Phrase.covers(line, index);
  }

  @Override
  public String toString() {
    return content.toString();
  }
}
