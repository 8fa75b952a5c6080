package dev.loam.functions.yaml;

import dev.loam.values.ValueException;
import java.util.BitSet;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * The scanner's view of the source. It replaces the library's reader, which takes quadratic time
 * over a long scalar, and shows a space for each tab that follows other text or is on a blank line:
 * YAML allows such tabs between tokens, but the scanner does not. Scalars keep their real tabs.
 */
final class YamlText extends StreamReader {
  private final int[] points;
  private final BitSet separatingTabs = new BitSet();
  private int index;
  private int line;
  private int column;

  YamlText(String source) {
    super("");
    points = source.codePoints().toArray();
    boolean afterText = false;
    for (int i = 0; i < points.length; i++) {
      int point = points[i];
      if (!isPrintable(point)) {
        throw new ValueException(
            "the text has a control character, which YAML allows only as an escape");
      }
      if (point == '\t' && afterText && points[i - 1] != '\\') {
        separatingTabs.set(i);
      }
      afterText = point != '\n' && point != '\r' && (afterText || " \t-?".indexOf(point) < 0);
    }
    markTabsOnBlankLines();
  }

  /** Those that may start a block scalar stay, since its indentation is counted there. */
  private void markTabsOnBlankLines() {
    int start = 0;
    boolean blank = true;
    boolean afterHeader = false;
    for (int i = 0; i <= points.length; i++) {
      if (i == points.length || points[i] == '\n' || points[i] == '\r') {
        if (blank && !afterHeader && start < i && points[start] == ' ') {
          separatingTabs.set(start, i);
        }
        start = i + 1;
        blank = true;
      } else if (points[i] != ' ' && points[i] != '\t') {
        afterHeader = (afterHeader && !blank) || points[i] == '|' || points[i] == '>';
        blank = false;
      }
    }
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    int at = index + ahead;
    return at >= points.length ? 0 : separatingTabs.get(at) ? ' ' : points[at];
  }

  @Override
  public String prefix(int length) {
    return new String(points, index, Math.min(length, points.length - index));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    forward(length);
    return prefix;
  }

  @Override
  public void forward(int length) {
    for (int end = Math.min(points.length, index + length); index < end; ) {
      int point = points[index++];
      if ("\n\u0085\u2028\u2029".indexOf(point) >= 0 || (point == '\r' && peek() != '\n')) {
        line++;
        column = 0;
      } else if (point != 0xFEFF) {
        column++;
      }
    }
  }

  @Override
  public Mark getMark() {
    return new Mark("yaml", index, line, column, points, index);
  }

  @Override
  public int getIndex() {
    return index;
  }

  @Override
  public int getLine() {
    return line;
  }

  @Override
  public int getColumn() {
    return column;
  }
}
