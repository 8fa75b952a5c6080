package dev.loam.functions;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * RE2's limit on nested counted repetition, which RE2/J leaves out and so can run out of memory.
 */
final class RegexRepeats {
  static final int LIMIT = 1000;

  /** Quoted text, an escape, a character class, a count (captured), or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\[xpP]\\{\\w*}|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\{(?:\\d+,(?=\\d))?(\\d{1,9}),?}|.",
          Pattern.DOTALL);

  private RegexRepeats() {}

  static boolean areExcessive(String pattern) {
    Deque<Long> enclosing = new ArrayDeque<>();
    // The most copies of anything in the current group, and in the item just before.
    long most = 1;
    long last = 1;
    Matcher token = TOKEN.matcher(pattern);
    while (most <= LIMIT && token.find()) {
      if (token.group(1) != null) {
        last *= Math.max(1, Long.parseLong(token.group(1)));
      } else if (token.group().equals("(")) {
        enclosing.push(most);
        most = last = 1;
      } else if (token.group().equals(")") && !enclosing.isEmpty()) {
        last = most;
        most = enclosing.pop();
      } else {
        last = 1;
      }
      most = Math.max(most, last);
    }
    return most > LIMIT;
  }
}
