package dev.loam.hcl.source;

import dev.loam.values.Internal;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was probably meant to be. */
@Internal
public final class Suggestions {
  private static final int LONGEST_NAME = 200;

  private Suggestions() {}

  /** The closest candidate, the first in order among equals, or null if none is close. */
  public static @Nullable String nearest(String given, Collection<String> candidates) {
    if (given.length() > LONGEST_NAME) {
      return null;
    }
    String wanted = given.toLowerCase(Locale.ROOT);
    int least = given.length() < 4 ? 1 : given.length() < 12 ? 2 : 3;
    String best = null;
    for (String candidate : candidates) {
      if (candidate.equals(given) || Math.abs(candidate.length() - given.length()) > least) {
        continue;
      }
      int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
      if (distance < least
          || (distance == least && (best == null || candidate.compareTo(best) < 0))) {
        least = distance;
        best = candidate;
      }
    }
    return best;
  }

  /** A sentence to append to a detail, with its leading space, or nothing. */
  public static String hint(String given, Collection<String> candidates) {
    String nearest = nearest(given, candidates);
    return nearest == null ? "" : " Did you mean \"" + nearest + "\"?";
  }

  /** The edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
