package dev.loam.values;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Unicode text in normal form C. */
public record StringValue(String text) implements Value {
  public StringValue {
    text = normalize(text);
  }

  /** The text in normal form C. */
  @Internal
  public static String normalize(String text) {
    for (int i = 0; i < text.length(); i++) {
      // Nothing below the combining marks changes, and the normaliser's tables are slow to load.
      if (text.charAt(i) >= 0x300) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** The text with the replacement character for each half of a surrogate pair that is alone. */
  @Internal
  public static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        int[] points =
            text.codePoints()
                .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
                .toArray();
        return new String(points, 0, points.length);
      }
    }
    return text;
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StringValue string && text.equals(string.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return Quoting.DISPLAY.quote(text);
  }
}
