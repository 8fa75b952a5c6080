package dev.loam.model.run;

import dev.loam.values.BoolValue;
import dev.loam.values.MapValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.Marks;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sensitive and ephemeral strings seen so far. Only values and others' text are masked, at the
 * place where they enter a message: a hole in an address or in loam's own words would tell a reader
 * what the secret is.
 */
public final class Secrets {
  private final SecretTexts all = new SecretTexts();
  private final SecretTexts credentials = new SecretTexts();

  /** A stretch of a text that must stay whole. */
  public interface Names {
    boolean cover(int start, int end);
  }

  /** Remembers the strings in the marked parts of {@code value}. */
  public void add(Value value) {
    add(value, false);
  }

  /** Remembers a credential of a backend, a proxy or a registry. */
  public void add(String credential) {
    all.add(credential);
    credentials.add(credential);
  }

  private void add(Value value, boolean secret) {
    if (!secret && !value.containsMarks()) {
      return;
    }
    switch (value) {
      case MarkedValue marked -> add(marked.inner(), true);
      case StringValue string -> all.add(string.text());
      case SequenceValue sequence -> sequence.elements().forEach(element -> add(element, secret));
      case MappingValue mapping ->
          mapping.entries().values().forEach(element -> add(element, secret));
      case NumberValue _, BoolValue _, NullValue _, UnknownValue _ -> {}
    }
  }

  /**
   * The secrets that these texts hold, so that another process which shows them can mask them too.
   */
  public Set<String> foundIn(Stream<String> texts) {
    return texts.flatMap(all::foundIn).collect(Collectors.toSet());
  }

  /** For a value, or the words of a provider or a program. */
  public String mask(String text) {
    return mask(text, (_, _) -> false);
  }

  /** For source text, in which names stand between the values. */
  public String mask(String text, Names names) {
    return all.mask(text, names);
  }

  /**
   * For a message that is about no object. A server or a client library may have put a credential
   * anywhere in it.
   */
  public String maskCredentials(String text) {
    return credentials.mask(text, (_, _) -> false);
  }

  /** Marks as sensitive each part of the value that holds a copy of a secret. */
  public Value markCopies(Value value) {
    if (value instanceof MarkedValue) {
      return value;
    }
    boolean holds =
        switch (value) {
          case StringValue(String text) -> isIn(text);
          case MapValue map -> map.entries().keySet().stream().anyMatch(this::isIn);
          default -> false;
        };
    return holds ? value.withMarks(Marks.SENSITIVE) : Values.mapChildren(value, this::markCopies);
  }

  private boolean isIn(String text) {
    return !mask(text).equals(text);
  }
}
