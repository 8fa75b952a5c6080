package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import java.time.LocalDateTime;
import java.util.Locale;

/** The layout language of {@code formatdate}. */
final class DateLayout {
  private DateLayout() {}

  static String format(String layout, Timestamp time) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < layout.length()) {
      char character = layout.charAt(at);
      int end = at + 1;
      if (character == '\'') {
        end = appendQuoted(layout, end, text);
      } else if (character < 0x80 && Character.isLetter(character)) {
        while (end < layout.length() && layout.charAt(end) == character) {
          end++;
        }
        text.append(field(layout.substring(at, end), time));
      } else {
        text.append(character);
      }
      at = end;
    }
    return text.toString();
  }

  /** Two quotes stand for one, inside quoted text or outside. Gives the position after the text. */
  private static int appendQuoted(String layout, int start, StringBuilder text) {
    if (layout.startsWith("'", start)) {
      text.append('\'');
      return start + 1;
    }
    int at = start;
    while (at < layout.length()) {
      char character = layout.charAt(at++);
      if (character == '\'') {
        if (!layout.startsWith("'", at)) {
          return at;
        }
        at++;
      }
      text.append(character);
    }
    throw refusal(0, "a ' that starts literal text is never closed");
  }

  private static String field(String code, Timestamp time) {
    LocalDateTime local = time.local();
    int width = code.length();
    return switch (code) {
      case "YYYY" -> padded(local.getYear(), 4);
      case "YY" -> padded(local.getYear() % 100, 2);
      case "MMMM", "MMM" -> name(local.getMonth().name(), width);
      case "MM", "M" -> padded(local.getMonthValue(), width);
      case "DD", "D" -> padded(local.getDayOfMonth(), width);
      case "EEEE", "EEE" -> name(local.getDayOfWeek().name(), width);
      case "hh", "h" -> padded(local.getHour(), width);
      case "HH", "H" -> padded((local.getHour() + 11) % 12 + 1, width);
      case "AA" -> local.getHour() < 12 ? "AM" : "PM";
      case "aa" -> local.getHour() < 12 ? "am" : "pm";
      case "mm", "m" -> padded(local.getMinute(), width);
      case "ss", "s" -> padded(local.getSecond(), width);
      case "ZZZZZ" -> offset(time, ":");
      case "ZZZZ" -> offset(time, "");
      case "ZZZ" -> time.offsetMinutes() == 0 ? "UTC" : offset(time, "");
      case "Z" -> time.offsetMinutes() == 0 ? "Z" : offset(time, ":");
      default ->
          throw new FunctionException(
              0,
              "\""
                  + code
                  + "\" stands for no part of a date; put literal letters between single quotes");
    };
  }

  private static String name(String capitals, int width) {
    return capitals.charAt(0)
        + capitals.substring(1, width == 3 ? 3 : capitals.length()).toLowerCase(Locale.ROOT);
  }

  private static String offset(Timestamp time, String separator) {
    int minutes = Math.abs(time.offsetMinutes());
    return (time.offsetMinutes() < 0 ? "-" : "+")
        + padded(minutes / 60, 2)
        + separator
        + padded(minutes % 60, 2);
  }

  private static String padded(int number, int width) {
    String digits = Integer.toString(Math.abs(number));
    return (number < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
