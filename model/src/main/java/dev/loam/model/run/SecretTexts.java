package dev.loam.model.run;

import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of strings that can be found in a text and cut out of it. */
final class SecretTexts {
  /**
   * Hiding anything shorter would riddle ordinary words with holes, and so give the secret away.
   */
  private static final int SHORTEST = 4;

  /**
   * A secret like this is also part of other words by chance, as postgres is of postgresql_role.
   */
  private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z][a-z]{0,10}");

  /** These end in a letter or a digit, and yet no word. */
  private static final Pattern ESCAPE =
      Pattern.compile("(\\\\[nrt]|\\\\u\\p{XDigit}{4}|%\\p{XDigit}{2})\\z");

  /** By how they start, so that masking does not search for thousands one after another. */
  private final Map<String, Set<String>> texts = new ConcurrentHashMap<>();

  void add(String text) {
    if (text.length() < SHORTEST) {
      return;
    }
    remember(text);
    // Providers often quote what they log, and logs are masked a line at a time.
    remember(text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"));
    text.lines()
        .map(String::strip)
        .filter(line -> line.length() >= 4 * SHORTEST)
        .forEach(this::remember);
  }

  private void remember(String text) {
    texts
        .computeIfAbsent(text.substring(0, SHORTEST), _ -> ConcurrentHashMap.newKeySet())
        .add(text);
  }

  Stream<String> foundIn(String text) {
    return IntStream.rangeClosed(0, texts.isEmpty() ? -1 : text.length() - SHORTEST)
        .boxed()
        .flatMap(at ->
            texts.getOrDefault(text.substring(at, at + SHORTEST), Set.of()).stream()
                .filter(secret -> text.startsWith(secret, at)));
  }

  String mask(String text, Secrets.Names names) {
    BitSet hidden = new BitSet();
    for (int at = 0; !texts.isEmpty() && at + SHORTEST <= text.length(); at++) {
      for (String secret : texts.getOrDefault(text.substring(at, at + SHORTEST), Set.of())) {
        int end = at + secret.length();
        if (text.startsWith(secret, at)
            && !(PLAIN_WORD.matcher(secret).matches() && isInLongerWord(text, at, end))
            && !names.cover(at, end)) {
          hidden.set(at, end);
        }
      }
    }
    StringBuilder masked = new StringBuilder();
    int from = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(from)) {
      masked.append(text, from, at).append("(sensitive value)");
      from = hidden.nextClearBit(at);
    }
    return masked.append(text, from, text.length()).toString();
  }

  private static boolean isInLongerWord(String text, int start, int end) {
    return (end < text.length() && isOfWord(text.charAt(end)))
        || (start > 0
            && isOfWord(text.charAt(start - 1))
            && !ESCAPE.matcher(text).region(Math.max(0, start - 6), start).find());
  }

  private static boolean isOfWord(char character) {
    return character == '_' || Character.isLetterOrDigit(character);
  }
}
