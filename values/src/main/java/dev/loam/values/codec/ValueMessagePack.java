package dev.loam.values.codec;

import dev.loam.values.Internal;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.msgpack.core.MessagePackException;

/**
 * Values as MessagePack, the form in which providers exchange them. Failures are {@link
 * ValueException}s.
 */
@Internal
public final class ValueMessagePack {
  // The extension type of an unknown with refinements, and the keys of the map inside it.
  static final byte REFINED_UNKNOWN = 12;
  static final int NULLNESS = 1;
  static final int PREFIX = 2;
  static final int LOWER_BOUND = 3;
  static final int UPPER_BOUND = 4;
  static final int MIN_LENGTH = 5;
  static final int MAX_LENGTH = 6;

  private ValueMessagePack() {}

  /** Encodes an unmarked value, converting it to the constraint if need be. */
  public static byte[] encode(Value value, Type constraint) {
    try {
      return MessagePackWriter.encode(Conversions.convert(value, constraint), constraint);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public static Value decode(byte[] bytes, Type type) {
    try {
      return new MessagePackReader(bytes).read(type);
    } catch (IOException | MessagePackException failure) {
      throw new ValueException("the MessagePack data is cut short or malformed");
    }
  }
}
