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
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sensitive and ephemeral strings seen so far, so that errors and logs can leave them out. */
public final class Secrets {
  /**
   * Hiding anything shorter would riddle ordinary words with holes, and so give the secret away.
   */
  private static final int SHORTEST = 4;

  /** By how they start, so that masking does not search for thousands one after another. */
  private final Map<String, Set<String>> texts = new ConcurrentHashMap<>();

  /** Remembers the strings in the marked parts of {@code value}. */
  public void add(Value value) {
    add(value, false);
  }

  public void add(String text) {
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
    for (int at = 0; !texts.isEmpty() && at + SHORTEST <= text.length(); at++) {
      for (String secret : texts.getOrDefault(text.substring(at, at + SHORTEST), Set.of())) {
        if (text.startsWith(secret, at)) {
          hidden.set(at, at + secret.length());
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
}
