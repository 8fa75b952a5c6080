package dev.loam.values.codec;

import dev.loam.values.BoolValue;
import dev.loam.values.MappingValue;
import dev.loam.values.MarkedValue;
import dev.loam.values.NullValue;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.SequenceValue;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.UnknownValue;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/** Writes one value as MessagePack. */
final class MessagePackWriter {
  /** Readers refuse refinements over a kilobyte, so longer prefixes are cut. */
  private static final int MAX_PREFIX_BYTES = 256;

  private final MessageBufferPacker out =
      new MessagePack.PackerConfig().withBufferSize(1024).newBufferPacker();

  private MessagePackWriter() {}

  static byte[] encode(Value value, Type constraint) throws IOException {
    MessagePackWriter writer = new MessagePackWriter();
    writer.write(value, constraint);
    return writer.out.toByteArray();
  }

  private void write(Value value, Type constraint) throws IOException {
    if (constraint == Type.ANY && value.type() != Type.ANY) {
      byte[] type = ValueJson.encodeType(value.type());
      out.packArrayHeader(2).packBinaryHeader(type.length).writePayload(type);
      write(value, value.type());
      return;
    }
    switch (value) {
      case MarkedValue _ ->
          throw new ValueException("a sensitive or ephemeral value cannot be encoded");
      case UnknownValue unknown -> writeUnknown(unknown.refinement());
      case NullValue _ -> out.packNil();
      case StringValue string -> writeString(string.text());
      case BoolValue bool -> out.packBoolean(bool.value());
      case NumberValue number -> writeNumber(number);
      case SequenceValue sequence -> {
        out.packArrayHeader(sequence.elements().size());
        for (int i = 0; i < sequence.elements().size(); i++) {
          write(sequence.elements().get(i), Shapes.memberType(constraint, i));
        }
      }
      case MappingValue mapping -> {
        out.packMapHeader(mapping.entries().size());
        for (int i = 0; i < mapping.entries().size(); i++) {
          writeString(mapping.entries().keyAt(i));
          write(mapping.entries().valueAt(i), Shapes.memberType(constraint, i));
        }
      }
    }
  }

  private void writeString(String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.packRawStringHeader(bytes.length).writePayload(bytes);
  }

  private void writeNumber(NumberValue number) throws IOException {
    OptionalLong whole = number.toLong();
    if (whole.isPresent()) {
      out.packLong(whole.getAsLong());
    } else if (!number.isInteger() && NumberValue.of(number.toDouble()).compareTo(number) == 0) {
      out.packDouble(number.toDouble());
    } else {
      writeString(number.toPlainString());
    }
  }

  private void writeUnknown(Refinement facts) throws IOException {
    MessagePackWriter body = new MessagePackWriter();
    int count = body.writeFacts(facts);
    if (count == 0) {
      out.packExtensionTypeHeader((byte) 0, 1).writePayload(new byte[1]);
      return;
    }
    byte[] entries = body.out.toByteArray();
    // A map this small has a header of one byte.
    out.packExtensionTypeHeader(ValueMessagePack.REFINED_UNKNOWN, entries.length + 1)
        .packMapHeader(count)
        .writePayload(entries);
  }

  private int writeFacts(Refinement facts) throws IOException {
    int count = 0;
    if (facts.notNull()) {
      out.packInt(ValueMessagePack.NULLNESS).packBoolean(false);
      count++;
    }
    if (!facts.prefix().isEmpty()) {
      out.packInt(ValueMessagePack.PREFIX);
      writeString(shorten(facts.prefix()));
      count++;
    }
    count += writeBound(ValueMessagePack.LOWER_BOUND, facts.lower());
    count += writeBound(ValueMessagePack.UPPER_BOUND, facts.upper());
    if (facts.minLength() > 0) {
      out.packInt(ValueMessagePack.MIN_LENGTH).packInt(facts.minLength());
      count++;
    }
    if (facts.maxLength() != Refinement.UNBOUNDED) {
      out.packInt(ValueMessagePack.MAX_LENGTH).packInt(facts.maxLength());
      count++;
    }
    return count;
  }

  private int writeBound(int key, Refinement.@Nullable Bound bound) throws IOException {
    if (bound == null) {
      return 0;
    }
    out.packInt(key).packArrayHeader(2);
    writeNumber(bound.value());
    out.packBoolean(bound.inclusive());
    return 1;
  }

  private static String shorten(String prefix) {
    CharBuffer rest = CharBuffer.wrap(prefix);
    StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(MAX_PREFIX_BYTES), true);
    return rest.hasRemaining()
        ? Refinement.NONE.withPrefix(prefix.substring(0, rest.position())).prefix()
        : prefix;
  }
}
