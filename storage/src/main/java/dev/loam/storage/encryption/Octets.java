package dev.loam.storage.encryption;

import dev.loam.values.NumberValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.convert.Conversions;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Bytes as the language has them: a list of numbers. */
final class Octets {
  private Octets() {}

  /** Null for anything else. */
  static byte @Nullable [] of(Value list) {
    if (!(list instanceof SequenceValue)) {
      return null;
    }
    byte[] bytes = new byte[list.elements().size()];
    for (int i = 0; i < bytes.length; i++) {
      String digits =
          list.elements().get(i) instanceof NumberValue number ? number.toPlainString() : "";
      if (!digits.matches("\\d{1,3}") || Integer.parseInt(digits) > 255) {
        return null;
      }
      bytes[i] = (byte) Integer.parseInt(digits);
    }
    return bytes;
  }

  static Value value(byte[] bytes) {
    return Conversions.convert(
        Value.tuple(
            IntStream.range(0, bytes.length)
                .<Value>mapToObj(i -> Value.of(bytes[i] & 0xff))
                .toList()),
        Type.list(Type.NUMBER));
  }
}
