package dev.loam.values.codec;

import dev.loam.values.NameMap;
import dev.loam.values.NumberValue;
import dev.loam.values.Refinement;
import dev.loam.values.Type;
import dev.loam.values.Type.MapType;
import dev.loam.values.Type.ObjectType;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.ValuePath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.ValueType;

/** Reads one value from MessagePack. */
final class MessagePackReader {
  private final MessageUnpacker in;
  private final int size;

  MessagePackReader(byte[] bytes) {
    in = MessagePack.newDefaultUnpacker(bytes);
    size = bytes.length;
  }

  Value read(Type type) throws IOException {
    MessageFormat format = in.getNextFormat();
    ValueType kind = format.getValueType();
    if (kind == ValueType.NIL) {
      in.unpackNil();
      return Value.nullOf(type.withoutOptional());
    }
    if (kind == ValueType.EXTENSION) {
      return readUnknown(type.withoutOptional());
    }
    return switch (type) {
      case Type _ when type == Type.STRING && kind.isRawType() -> Value.of(readString());
      case Type _ when type == Type.BOOL && kind == ValueType.BOOLEAN ->
          Value.of(in.unpackBoolean());
      case Type _ when type == Type.NUMBER && (kind.isNumberType() || kind.isRawType()) ->
          readNumber();
      case Type _ when type == Type.ANY && kind == ValueType.ARRAY -> readWrapped();
      case Type _ when Type.isSequence(type) && kind == ValueType.ARRAY -> readSequence(type);
      case MapType map when kind == ValueType.MAP -> readMap(map);
      case ObjectType object when kind == ValueType.MAP -> readObject(object);
      default ->
          throw new ValueException(
              "expected "
                  + type.describe()
                  + ", but found a MessagePack "
                  + kind.name().toLowerCase(Locale.ROOT));
    };
  }

  private byte[] readPayload(int length) throws IOException {
    if (length > size) {
      throw new IOException("a length exceeds the message");
    }
    return in.readPayload(length);
  }

  private String readString() throws IOException {
    return new String(readPayload(in.unpackRawStringHeader()), StandardCharsets.UTF_8);
  }

  private NumberValue readNumber() throws IOException {
    MessageFormat format = in.getNextFormat();
    return switch (format.getValueType()) {
      case INTEGER ->
          format == MessageFormat.UINT64
              ? NumberValue.of(in.unpackBigInteger())
              : NumberValue.of(in.unpackLong());
      case FLOAT -> NumberValue.of(in.unpackDouble());
      default -> Shapes.number(readString());
    };
  }

  private Value readWrapped() throws IOException {
    if (in.unpackArrayHeader() != 2) {
      throw new ValueException("expected a type and a value");
    }
    return read(ValueJson.decodeType(readPayload(in.unpackBinaryHeader())));
  }

  private Value readSequence(Type type) throws IOException {
    int count = in.unpackArrayHeader();
    List<Value> elements = new ArrayList<>(Math.min(count, size));
    for (int i = 0; i < count; i++) {
      try {
        elements.add(read(Shapes.memberType(type, i)));
      } catch (ValueException failure) {
        throw failure.inside(new ValuePath.Index(Value.of(i)));
      }
    }
    return Shapes.sequence(type, elements);
  }

  private Value readMap(MapType type) throws IOException {
    NameMap.Builder<Value> entries = NameMap.builder();
    for (int left = in.unpackMapHeader(); left > 0; left--) {
      String key = readString();
      try {
        entries.put(key, read(type.element()));
      } catch (ValueException failure) {
        throw failure.inside(new ValuePath.Index(Value.of(key)));
      }
    }
    return Shapes.map(type, entries.build());
  }

  private Value readObject(ObjectType type) throws IOException {
    Value[] attributes = new Value[type.attributes().size()];
    int count = in.unpackMapHeader();
    if (count != attributes.length) {
      throw new ValueException(
          "expected an object with " + attributes.length + " attributes, but found " + count);
    }
    for (int i = 0; i < count; i++) {
      String name = readString();
      int position = Shapes.position(type, name, i);
      try {
        attributes[position] = read(type.attributes().valueAt(position));
      } catch (ValueException failure) {
        throw failure.inside(new ValuePath.Attribute(name));
      }
    }
    return Shapes.object(type, attributes);
  }

  private Value readUnknown(Type type) throws IOException {
    ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
    byte[] body = readPayload(header.getLength());
    return header.getType() == ValueMessagePack.REFINED_UNKNOWN && body.length > 1
        ? new MessagePackReader(body).readRefined(type)
        : Value.unknown(type);
  }

  private Value readRefined(Type type) throws IOException {
    Refinement facts = Refinement.NONE;
    for (int left = in.unpackMapHeader(); left > 0; left--) {
      int key = in.unpackInt();
      switch (key) {
        case ValueMessagePack.NULLNESS -> {
          if (in.unpackBoolean()) {
            return Value.nullOf(type);
          }
          facts = facts.withNotNull(true);
        }
        case ValueMessagePack.PREFIX -> facts = facts.withFullPrefix(readString());
        case ValueMessagePack.LOWER_BOUND, ValueMessagePack.UPPER_BOUND -> {
          if (in.unpackArrayHeader() != 2) {
            throw new ValueException("expected a bound and whether it is inclusive");
          }
          NumberValue bound = readNumber();
          boolean inclusive = in.unpackBoolean();
          facts =
              key == ValueMessagePack.LOWER_BOUND
                  ? facts.withLower(bound, inclusive)
                  : facts.withUpper(bound, inclusive);
        }
        case ValueMessagePack.MIN_LENGTH ->
            facts = facts.withLength(readLength(), facts.maxLength());
        case ValueMessagePack.MAX_LENGTH ->
            facts = facts.withLength(facts.minLength(), readLength());
        default -> in.skipValue();
      }
    }
    return Value.unknown(type, facts);
  }

  private int readLength() throws IOException {
    return Math.clamp(in.unpackLong(), 0, Refinement.UNBOUNDED);
  }
}
