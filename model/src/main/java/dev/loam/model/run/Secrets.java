package dev.loam.model.run;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sensitive and ephemeral strings seen so far, so that errors and logs can leave them out. */
public final class Secrets {
  /**
   * Hiding anything shorter would riddle ordinary words with holes, and so give the secret away.
   */
  private static final int SHORTEST = 4;

  private final Set<String> texts = ConcurrentHashMap.newKeySet();

  /** Remembers the strings in the marked parts of {@code value}. */
  public void add(Value value) {
    add(value, false);
  }

  public void add(String text) {
    if (text.length() < SHORTEST) {
      return;
    }
    texts.add(text);
    // Providers often quote what they log, and logs are masked a line at a time.
    texts.add(text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"));
    text.lines()
        .map(String::strip)
        .filter(line -> line.length() >= 4 * SHORTEST)
        .forEach(texts::add);
  }

  private void add(Value value, boolean secret) {
    if (!secret && !value.containsMarks()) {
      return;
    }
    switch (value) {
      case MarkedValue marked -> add(marked.inner(), true);
      case StringValue string -> add(string.text());
      case SequenceValue sequence -> sequence.elements().forEach(element -> add(element, secret));
      case MappingValue mapping ->
          mapping.entries().values().forEach(element -> add(element, secret));
      case NumberValue _, BoolValue _, NullValue _, UnknownValue _ -> {}
    }
  }

  public String mask(String text) {
    BitSet hidden = new BitSet();
    for (String secret : texts) {
      for (int at = text.indexOf(secret);
          at >= 0;
          at = text.indexOf(secret, at + secret.length())) {
        hidden.set(at, at + secret.length());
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
}
