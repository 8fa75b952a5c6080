package dev.loam.functions.yaml;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** Writes block-style YAML with sorted keys and every string quoted. */
public final class YamlWriter {
  /** A quoted string is folded at its first space past this column. */
  private static final int WIDTH = 80;

  /** Longer keys need the explicit {@code ?} form. */
  private static final int MAX_KEY_BYTES = 128;

  private final StringBuilder text = new StringBuilder();
  private int column;

  private YamlWriter() {}

  /** The value must be wholly known and unmarked. */
  public static String write(Value value) {
    YamlWriter writer = new YamlWriter();
    if (isBlock(value)) {
      writer.block(value, 0);
    } else {
      writer.scalar(value, 2);
    }
    writer.startLine(0);
    boolean plain = value.isNull() || value instanceof NumberValue || value instanceof BoolValue;
    return writer.text + (plain ? "...\n" : "");
  }

  private static boolean isBlock(Value value) {
    return !Values.children(value).isEmpty();
  }

  /** Writes a collection whose first entry starts at the current position. */
  private void block(Value collection, int indent) {
    List<Value> children = Values.children(collection);
    for (int i = 0; i < children.size(); i++) {
      if (i > 0) {
        startLine(indent);
      }
      if (collection instanceof MappingValue mapping) {
        entry(mapping.entries().keyAt(i), children.get(i), indent);
      } else {
        afterIndicator("- ", children.get(i), indent);
      }
    }
  }

  private void entry(String key, Value value, int indent) {
    if (key.getBytes(StandardCharsets.UTF_8).length > MAX_KEY_BYTES
        || key.chars().anyMatch(YamlWriter::isBreak)) {
      afterIndicator("? ", Value.of(key), indent);
      startLine(indent);
      afterIndicator(": ", value, indent);
      return;
    }
    quoted(key, -1);
    if (isBlock(value)) {
      int inner = value instanceof MappingValue ? indent + 2 : indent;
      put(":");
      startLine(inner);
      block(value, inner);
    } else {
      afterIndicator(": ", value, indent);
    }
  }

  private void afterIndicator(String indicator, Value value, int indent) {
    put(indicator);
    if (isBlock(value)) {
      block(value, indent + 2);
    } else {
      scalar(value, indent + 2);
    }
  }

  private void scalar(Value value, int indent) {
    switch (value) {
      case StringValue string when fitsLiteral(string.text()) -> literal(string.text(), indent);
      case StringValue string -> quoted(string.text(), indent);

      case MappingValue _ -> put("{}");
      case SequenceValue _ -> put("[]");
      default -> put(value.toString());
    }
  }

  private static boolean fitsLiteral(String string) {
    if (!string.contains("\n") || string.endsWith(" ")) {
      return false;
    }
    for (int i = 0; i < string.length(); i++) {
      if (!isPrintable(string.charAt(i))
          || (i > 0 && isBreak(string.charAt(i)) && string.charAt(i - 1) == ' ')) {
        return false;
      }
    }
    return true;
  }

  private void literal(String string, int indent) {
    int last = string.length() - 1;
    put(string.charAt(0) == ' ' || isBreak(string.charAt(0)) ? "|2" : "|");
    put(
        !isBreak(string.charAt(last))
            ? "-"
            : last == 0 || isBreak(string.charAt(last - 1)) ? "+" : "");
    startLine(0);
    for (int i = 0; i <= last; i++) {
      char character = string.charAt(i);
      if (column == 0 && !isBreak(character)) {
        startLine(indent);
      }
      text.append(character);
      column = isBreak(character) ? 0 : column + 1;
    }
  }

  /** A negative indent keeps the string on one line. */
  private void quoted(String string, int indent) {
    // Terraform escapes every character of a string that starts with a byte-order mark.
    boolean escapeAll = string.startsWith("\uFEFF");
    put("\"");
    for (int i = 0; i < string.length(); i = string.offsetByCodePoints(i, 1)) {
      int point = string.codePointAt(i);
      if (point == ' '
          && !escapeAll
          && indent >= 0
          && column > WIDTH
          && i > 0
          && i < string.length() - 1
          && string.charAt(i - 1) != ' ') {
        startLine(indent);
        put(string.charAt(i + 1) == ' ' ? "\\" : "");
      } else if (!isPrintable(point)
          || isBreak(point)
          || point == '"'
          || point == '\\'
          || escapeAll) {
        put(escape(point));
      } else {
        put(Character.toString(point));
      }
    }
    put("\"");
  }

  private static String escape(int point) {
    int named = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u00a0\u2028\u2029".indexOf(point);
    if (named >= 0) {
      return "\\" + "0abtnvfre\"\\N_LP".charAt(named);
    }
    return (point <= 0xFF ? "\\x" : point <= 0xFFFF ? "\\u" : "\\U")
        + HexFormat.of()
            .withUpperCase()
            .toHexDigits(point, point <= 0xFF ? 2 : point <= 0xFFFF ? 4 : 8);
  }

  private static boolean isPrintable(int point) {
    return point == '\n'
        || (point >= 0x20 && point < 0x7F)
        || (point >= 0xA0 && point < 0xD800)
        || (point >= 0xE000 && point < 0xFFFE && point != 0xFEFF);
  }

  private static boolean isBreak(int point) {
    return point == '\n' || point == '\r' || point == 0x85 || point == 0x2028 || point == 0x2029;
  }

  private void put(String part) {
    text.append(part);
    column += part.length();
  }

  private void startLine(int indent) {
    text.append(column > 0 ? "\n" : "").repeat(' ', indent);
    column = indent;
  }
}
