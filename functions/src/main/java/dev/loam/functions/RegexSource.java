package dev.loam.functions;

import static dev.loam.functions.Definitions.refusal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Readies a pattern for RE2/J, which lacks RE2's limits and has two faults in ignoring case. */
final class RegexSource {
  /** Both for the depth of groups and for the product of nested counts. */
  private static final int LIMIT = 1000;

  /** Quoted text, an escape, a character class, a count (captured), or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\[xpP]\\{\\w*}|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\{(?:\\d+,(?=\\d))?(\\d{1,9}),?}|.",
          Pattern.DOTALL);

  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*+i");

  private static final String CHARACTER = "(\\\\x\\{0*\\p{XDigit}{1,6}}|\\\\.|[^]])";

  /** A named class, or else a character or a range of them, whose ends are captured. */
  private static final String MEMBER =
      "\\\\[pP](?:\\{\\^?\\w*}|.)|\\\\[dDsSwW]|" + CHARACTER + "(?:-" + CHARACTER + ")?";

  // RE2/J looks for the other case of these old Cyrillic letters for ever.
  private static final int FIRST_UNFOLDABLE = 0x1C80;
  private static final int LAST_UNFOLDABLE = 0x1C88;

  private RegexSource() {}

  /** Blames the argument at the given index if the pattern is past a limit. */
  static String prepare(String pattern, int argument) {
    checkLimits(pattern, argument);
    Pattern member = IGNORES_CASE.matcher(pattern).find() ? Pattern.compile(MEMBER) : null;
    StringBuilder prepared = new StringBuilder();
    String previous = "";
    for (Matcher token = TOKEN.matcher(pattern); token.find(); previous = token.group()) {
      // RE2/J merges alternatives that start with one letter, even if only one ignores its case.
      // An empty group at the start keeps them apart.
      if (previous.equals("|") && token.group(1) == null && !"*+?".contains(token.group())) {
        prepared.append("(?:)");
      }
      prepared.append(
          member == null
              ? token.group()
              : member
                  .matcher(token.group())
                  .replaceAll(each -> Matcher.quoteReplacement(foldable(each, argument))));
    }
    return prepared.toString();
  }

  private static void checkLimits(String pattern, int argument) {
    Deque<Long> enclosing = new ArrayDeque<>();
    // The most copies of anything in the current group, and in the item just before.
    long most = 1;
    long last = 1;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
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
      if (most > LIMIT) {
        throw refusal(argument, "its counted repetitions multiply to more than " + LIMIT);
      }
      if (enclosing.size() > LIMIT) {
        throw refusal(argument, "its groups nest more than " + LIMIT + " deep");
      }
    }
  }

  /** The member without the letters whose case cannot be ignored. */
  private static String foldable(MatchResult member, int argument) {
    int low = codePoint(member.group(1));
    int high = member.group(2) == null ? low : codePoint(member.group(2));
    if (low > LAST_UNFOLDABLE || high < FIRST_UNFOLDABLE) {
      return member.group();
    }
    if (low >= FIRST_UNFOLDABLE && high <= LAST_UNFOLDABLE) {
      throw refusal(argument, "the letters U+1C80 to U+1C88 cannot be used where case is ignored");
    }
    return (low < FIRST_UNFOLDABLE
            ? member.group(1) + "-" + Character.toString(FIRST_UNFOLDABLE - 1)
            : "")
        + (high > LAST_UNFOLDABLE
            ? Character.toString(LAST_UNFOLDABLE + 1) + "-" + member.group(2)
            : "");
  }

  /**
   * Exact only for a literal or an escape in braces; all else is far below the range in question.
   */
  private static int codePoint(@Nullable String character) {
    if (character == null) {
      return 0;
    }
    return character.startsWith("\\x{")
        ? Integer.parseInt(character, 3, character.length() - 1, 16)
        : character.codePointAt(0);
  }
}
