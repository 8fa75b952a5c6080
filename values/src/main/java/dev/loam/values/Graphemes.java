package dev.loam.values;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits text into what readers see as characters: Unicode's extended grapheme clusters. */
@Internal
public final class Graphemes {
  private final String text;
  private @Nullable Matcher matcher;

  private Graphemes(String text) {
    this.text = text;
  }

  public static int count(String text) {
    Graphemes graphemes = new Graphemes(text);
    int count = 0;
    for (int at = 0; at < text.length(); at = graphemes.end(at)) {
      count++;
    }
    return count;
  }

  public static List<String> split(String text) {
    Graphemes graphemes = new Graphemes(text);
    List<String> clusters = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int end = graphemes.end(at);
      clusters.add(text.substring(at, end));
      at = end;
    }
    return clusters;
  }

  /** The offset that lies a number of clusters after a boundary, or the end of the text. */
  public static int advance(String text, int offset, long clusters) {
    Graphemes graphemes = new Graphemes(text);
    int at = offset;
    for (long i = 0; i < clusters && at < text.length(); i++) {
      at = graphemes.end(at);
    }
    return at;
  }

  static String last(String text) {
    return text.substring(advance(text, 0, count(text) - 1L));
  }

  private int end(int start) {
    char first = text.charAt(start);
    char second = start + 1 < text.length() ? text.charAt(start + 1) : 0;
    if (first < 0x300 && second < 0x300) {
      return start + (first == '\r' && second == '\n' ? 2 : 1);
    }
    if (matcher == null) {
      matcher = Clusters.PATTERN.matcher(text);
    }
    int end = matcher.region(start, text.length()).lookingAt() ? matcher.end() : text.length();
    // Unicode 15.1 began to join Indic consonants across a virama, but Terraform follows 15.0.
    for (int at = start + 1; at < end; at++) {
      char next = text.charAt(at);
      if (next >= 0x900
          && next < 0xD80
          && Character.isLetter(next)
          && !Character.isLetter(text.charAt(at - 1))) {
        return at;
      }
    }
    return end;
  }

  private static final class Clusters {
    static final Pattern PATTERN = Pattern.compile("\\X");
  }
}
