package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import dev.loam.hcl.eval.FunctionException;
import dev.loam.values.Value;
import java.util.List;

/** Reads a format string and fills its verbs. */
final class FormatString {
  private final String format;
  private int at;

  private FormatString(String format) {
    this.format = format;
  }

  /** The values must be wholly known and unmarked. */
  static String fill(String format, List<Value> values) {
    return new FormatString(format).fill(values);
  }

  private String fill(List<Value> values) {
    StringBuilder text = new StringBuilder();
    int next = 1;
    int highest = 0;
    while (at < format.length()) {
      char character = format.charAt(at++);
      if (character != '%' || take('%')) {
        text.append(character);
        continue;
      }
      FormatVerb verb = verb(next);
      if (verb.argument() > values.size()) {
        throw new FunctionException(
            0,
            "a verb needs value number "
                + verb.argument()
                + ", but the number of values is "
                + values.size());
      }
      text.append(verb.apply(values.get(verb.argument() - 1)));
      highest = Math.max(highest, verb.argument());
      next = verb.argument() + 1;
    }
    if (highest < values.size()) {
      throw refusal(highest + 1, "no verb of the format string uses it");
    }
    return text.toString();
  }

  // verb = "%" {flag} [width] ["." [precision]] ["[" argument "]"] letter
  private FormatVerb verb(int next) {
    int start = at;
    while ("0#-+ ".indexOf(peek()) >= 0) {
      at++;
    }
    String flags = format.substring(start, at);
    int width = number();
    int precision = take('.') ? number() : -1;
    int argument = next;
    if (take('[')) {
      argument = peek() == '0' ? 0 : number();
      if (argument == 0 || !take(']')) {
        throw malformed(start);
      }
    }
    if ("vtbdoxXeEfgGsq".indexOf(peek()) < 0) {
      throw malformed(start);
    }
    return new FormatVerb(flags, width, precision, argument, format.charAt(at++));
  }

  private int number() {
    int number = 0;
    for (; peek() >= '0' && peek() <= '9'; at++) {
      number = number * 10 + (peek() - '0');
      if (number > Definitions.MAX_GENERATED) {
        throw refusal(0, "a number in a verb exceeds " + Definitions.MAX_GENERATED);
      }
    }
    return number;
  }

  private char peek() {
    return at < format.length() ? format.charAt(at) : 0;
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private static FunctionException malformed(int position) {
    return new FunctionException(
        0, "the % at character " + position + " starts no known verb; write %% for a percent sign");
  }
}
