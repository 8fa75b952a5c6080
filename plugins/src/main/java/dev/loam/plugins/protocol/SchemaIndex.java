package dev.loam.plugins.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The top-level fields of a message, found without parsing or copying what is inside them. */
final class SchemaIndex {
  private final Map<Integer, List<ByteString>> fields = new HashMap<>();

  SchemaIndex(ByteString message) throws IOException {
    CodedInputStream in = message.newCodedInput();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        fields
            .computeIfAbsent(WireFormat.getTagFieldNumber(tag), _ -> new ArrayList<>())
            .add(slice(in, message));
      } else {
        in.skipField(tag);
      }
    }
  }

  private static ByteString slice(CodedInputStream in, ByteString whole) throws IOException {
    int length = in.readRawVarint32();
    in.skipRawBytes(length);
    return whole.substring(in.getTotalBytesRead() - length, in.getTotalBytesRead());
  }

  List<ByteString> repeated(int field) {
    return fields.getOrDefault(field, List.of());
  }

  /** The field's bytes, which are empty if it is absent. */
  ByteString single(int field) {
    return ByteString.copyFrom(repeated(field));
  }

  /** A field that maps names to messages. */
  Map<String, ByteString> map(int field) throws IOException {
    Map<String, ByteString> entries = HashMap.newHashMap(repeated(field).size());
    for (ByteString entry : repeated(field)) {
      String key = "";
      ByteString value = ByteString.EMPTY;
      CodedInputStream in = entry.newCodedInput();
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        switch (WireFormat.getTagFieldNumber(tag)) {
          case 1 -> key = in.readString();
          case 2 -> value = slice(in, entry);
          default -> in.skipField(tag);
        }
      }
      entries.put(key, value);
    }
    return entries;
  }
}
