package dev.loam.workers.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.SourceFile;
import dev.loam.storage.format.PlanReader;
import dev.loam.storage.format.PlanWriter;
import dev.loam.storage.format.SavedPlan;
import dev.loam.values.MarkedPath;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.values.codec.ValueJson;
import dev.loam.values.codec.ValueMessagePack;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns loam's plain records into bytes and back. Nothing in this form outlasts a run, and only one
 * version of loam takes part in a run, so it can follow the records as they are.
 */
@SuppressWarnings("EnumOrdinal")
public final class RecordWire {
  private enum Tag {
    NULL,
    TEXT,
    BYTES,
    FLAG,
    INT,
    LONG,
    DURATION,
    VALUE,
    SAVED_PLAN,
    SOURCE,
    LIST,
    SET,
    NAME_MAP,
    MAP,
    ENUM,
    RECORD,
    SEEN
  }

  private RecordWire() {}

  public static byte[] encode(@Nullable Object item) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new Encoder(new DataOutputStream(bytes), new HashMap<>()).write(item);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  /** Only for bytes that the store's key has vouched for. */
  public static <T> T decode(byte[] bytes, Class<T> type) {
    try {
      return type.cast(
          new Decoder(new DataInputStream(new ByteArrayInputStream(bytes)), new ArrayList<>())
              .present());
    } catch (IOException
        | ReflectiveOperationException
        | IllegalArgumentException
        | ClassCastException e) {
      throw new DiagnosticException(
          "Two builds of loam are in one run",
          "This one cannot read what the other sent. Use the same release on the client and on"
              + " every worker.");
    }
  }

  /** Many diagnostics quote one file, which is written once. */
  private record Encoder(DataOutputStream out, Map<SourceFile, Integer> seen) {
    void write(@Nullable Object item) throws IOException, ReflectiveOperationException {
      switch (item) {
        case null -> tag(Tag.NULL);
        case String text -> tag(Tag.TEXT).text(text);
        case byte[] bytes -> tag(Tag.BYTES).bytes(bytes);
        case Boolean flag -> tag(Tag.FLAG).out.writeBoolean(flag);
        case Integer number -> tag(Tag.INT).out.writeInt(number);
        case Long number -> tag(Tag.LONG).out.writeLong(number);
        case Duration duration -> tag(Tag.DURATION).text(duration.toString());
        case Value value -> {
          tag(Tag.VALUE).bytes(ValueJson.encodeType(value.type()));
          bytes(ValueMessagePack.encode(value.unmarkedDeep(), value.type()));
          all(value.containsMarks() ? Values.markedPaths(value) : List.of());
        }
        case SavedPlan plan -> tag(Tag.SAVED_PLAN).bytes(PlanWriter.write(plan));
        case SourceFile file -> {
          if (seen.putIfAbsent(file, seen.size()) instanceof Integer index) {
            tag(Tag.SEEN).out.writeInt(index);
          } else {
            tag(Tag.SOURCE).text(file.name());
            text(file.text());
          }
        }
        case List<?> items -> tag(Tag.LIST).all(items);
        case Set<?> items -> tag(Tag.SET).all(items);
        case Map<?, ?> map -> {
          tag(map instanceof NameMap ? Tag.NAME_MAP : Tag.MAP).all(map.keySet());
          all(map.values());
        }
        case Enum<?> constant -> {
          tag(Tag.ENUM).text(constant.getDeclaringClass().getName());
          text(constant.name());
        }
        case Record record -> {
          tag(Tag.RECORD).text(record.getClass().getName());
          List<@Nullable Object> parts = new ArrayList<>();
          for (RecordComponent part : record.getClass().getRecordComponents()) {
            part.getAccessor().setAccessible(true);
            parts.add(part.getAccessor().invoke(record));
          }
          all(parts);
        }
        default -> throw new IllegalArgumentException("not plain data: " + item.getClass());
      }
    }

    private Encoder tag(Tag tag) throws IOException {
      out.writeByte(tag.ordinal());
      return this;
    }

    private void all(Collection<? extends @Nullable Object> items)
        throws IOException, ReflectiveOperationException {
      out.writeInt(items.size());
      for (Object item : items) {
        write(item);
      }
    }

    private void text(String text) throws IOException {
      bytes(text.getBytes(UTF_8));
    }

    private void bytes(byte[] bytes) throws IOException {
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  private record Decoder(DataInputStream in, List<SourceFile> seen) {
    Object present() throws IOException, ReflectiveOperationException {
      return requireNonNull(read());
    }

    private @Nullable Object read() throws IOException, ReflectiveOperationException {
      return switch (Tag.values()[in.readByte()]) {
        case NULL -> null;
        case TEXT -> text();
        case BYTES -> bytes();
        case FLAG -> in.readBoolean();
        case INT -> in.readInt();
        case LONG -> in.readLong();
        case DURATION -> Duration.parse(text());
        case VALUE -> {
          Type type = ValueJson.decodeType(bytes());
          yield Values.mark(ValueMessagePack.decode(bytes(), type), all(MarkedPath.class));
        }
        case SAVED_PLAN -> PlanReader.read(bytes());
        case SOURCE -> {
          seen.add(new SourceFile(text(), text()));
          yield seen.getLast();
        }
        case SEEN -> seen.get(in.readInt());
        case LIST -> all(Object.class);
        case SET -> new LinkedHashSet<>(all(Object.class));
        case NAME_MAP -> NameMap.copyOf(map(String.class));
        case MAP -> map(Object.class);
        case ENUM -> {
          Object[] constants = own().getEnumConstants();
          String name = text();
          yield Stream.of(constants)
              .filter(each -> ((Enum<?>) each).name().equals(name))
              .findFirst()
              .orElseThrow(() -> new NoSuchFieldException(name));
        }
        case RECORD -> {
          Class<?> type = own();
          Constructor<?> canonical =
              type.getDeclaredConstructor(
                  Stream.of(type.getRecordComponents())
                      .map(RecordComponent::getType)
                      .toArray(Class<?>[]::new));
          @Nullable Object[] parts = new Object[in.readInt()];
          for (int i = 0; i < parts.length; i++) {
            parts[i] = read();
          }
          canonical.setAccessible(true);
          yield canonical.newInstance(parts);
        }
      };
    }

    private Class<?> own() throws IOException, ClassNotFoundException {
      String name = text();
      if (!name.startsWith("dev.loam.")) {
        throw new ClassNotFoundException(name);
      }
      return Class.forName(name);
    }

    private <T> List<T> all(Class<T> type) throws IOException, ReflectiveOperationException {
      List<T> items = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        items.add(type.cast(present()));
      }
      return Collections.unmodifiableList(items);
    }

    private <K> Map<K, Object> map(Class<K> type) throws IOException, ReflectiveOperationException {
      List<K> keys = all(type);
      List<Object> values = all(Object.class);
      Map<K, Object> map = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        map.put(keys.get(i), values.get(i));
      }
      return map;
    }

    private String text() throws IOException {
      return new String(bytes(), UTF_8);
    }

    private byte[] bytes() throws IOException {
      return in.readNBytes(in.readInt());
    }
  }
}
