package dev.loam.plugins.grpc;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One HTTP/2 frame (RFC 9113, section 4). The payload is valid only until the next read. */
record Http2Frame(int type, int flags, int stream, ByteBuffer payload) {
  static final int HEADER_SIZE = 9;

  /** The largest payload that every peer accepts. We send no larger, and ask for no larger. */
  static final int LARGEST_PAYLOAD = 16_384;

  static final int DATA = 0;
  static final int HEADERS = 1;
  static final int RST_STREAM = 3;
  static final int SETTINGS = 4;
  static final int PUSH_PROMISE = 5;
  static final int PING = 6;
  static final int GOAWAY = 7;
  static final int WINDOW_UPDATE = 8;
  static final int CONTINUATION = 9;

  static final int END_STREAM = 0x1;
  static final int ACK = 0x1;
  static final int END_HEADERS = 0x4;
  static final int PADDED = 0x8;
  static final int PRIORITY = 0x20;

  /** Takes the next frame from the buffer, or returns null if it has not all arrived. */
  static @Nullable Http2Frame next(ByteBuffer buffer) throws IOException {
    if (buffer.remaining() < HEADER_SIZE) {
      return null;
    }
    int start = buffer.position();
    int length = buffer.getInt(start) >>> 8;
    if (length > LARGEST_PAYLOAD) {
      throw new IOException("the server does not speak plain HTTP/2");
    }
    if (buffer.remaining() < HEADER_SIZE + length) {
      return null;
    }
    buffer.position(start + HEADER_SIZE + length);
    return new Http2Frame(
        buffer.get(start + 3),
        buffer.get(start + 4),
        buffer.getInt(start + 5) & Integer.MAX_VALUE,
        buffer.slice(start + HEADER_SIZE, length));
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** The payload of a DATA or HEADERS frame, without its padding and priority. */
  ByteBuffer content() {
    int padding = has(PADDED) ? payload.get(0) & 0xff : 0;
    int start = (has(PADDED) ? 1 : 0) + (type == HEADERS && has(PRIORITY) ? 5 : 0);
    return payload.slice(start, payload.limit() - start - padding);
  }
}
