package dev.loam.plugins.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.loam.model.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top-level fields of a message, found without parsing or copying what is inside them. It runs
 * before the JIT compiler has, where the library's reader takes many times longer.
 */
final class SchemaIndex {
  private static final int VARINT = 0;
  private static final int FIXED_64 = 1;
  private static final int LENGTH_DELIMITED = 2;
  private static final int FIXED_32 = 5;

  /** A length-delimited field's number and content. */
  record Field(int number, int start, int end) {}

  private final byte[] bytes;
  private final List<Field> fields = new ArrayList<>();
  private int position;

  SchemaIndex(Bytes message) throws IOException {
    bytes = message.array();
    for (Field field = next(bytes.length); field != null; field = next(bytes.length)) {
      fields.add(field);
    }
  }

  ByteString content(Field field) {
    return UnsafeByteOperations.unsafeWrap(bytes, field.start(), field.end() - field.start());
  }

  List<ByteString> repeated(int number) {
    List<ByteString> found = new ArrayList<>();
    for (Field field : fields) {
      if (field.number() == number) {
        found.add(content(field));
      }
    }
    return found;
  }

  /** The field's bytes, which are empty if it is absent. */
  ByteString single(int number) {
    return ByteString.copyFrom(repeated(number));
  }

  /** A field that maps names to messages. */
  synchronized Map<String, Field> map(int number) throws IOException {
    Map<String, Field> entries = new HashMap<>();
    for (Field entry : fields) {
      if (entry.number() != number) {
        continue;
      }
      String key = "";
      position = entry.start();
      Field value = new Field(2, position, position);
      for (Field part = next(entry.end()); part != null; part = next(entry.end())) {
        if (part.number() == 1) {
          key = new String(bytes, part.start(), part.end() - part.start(), UTF_8);
        } else if (part.number() == 2) {
          value = part;
        }
      }
      entries.put(key, value);
    }
    return entries;
  }

  /** The next length-delimited field before {@code end}. */
  private @Nullable Field next(int end) throws IOException {
    while (position < end) {
      int tag = (int) varint(end);
      long length =
          switch (tag & 7) {
            case VARINT -> {
              varint(end);
              yield 0;
            }
            case FIXED_64 -> 8;
            case LENGTH_DELIMITED -> varint(end);
            case FIXED_32 -> 4;
            default -> -1;
          };
      if (length < 0 || length > end - position) {
        throw malformed();
      }
      position += (int) length;
      if ((tag & 7) == LENGTH_DELIMITED) {
        return new Field(tag >>> 3, position - (int) length, position);
      }
    }
    return null;
  }

  private long varint(int end) throws IOException {
    long value = 0;
    for (int shift = 0; position < end; shift += 7) {
      byte group = bytes[position++];
      value |= (group & 0x7fL) << shift;
      if (group >= 0) {
        return value;
      }
    }
    throw malformed();
  }

  private static IOException malformed() {
    return new IOException("its reply is not a protocol buffer");
  }
}
