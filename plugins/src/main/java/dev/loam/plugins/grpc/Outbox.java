package dev.loam.plugins.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** Frames that wait to be written. It is not thread-safe. */
final class Outbox {
  private static final int LARGEST_WRITE = 256 * 1024;

  private ByteBuffer buffer = ByteBuffer.allocate(32 * 1024);
  private int written;

  Outbox() {
    buffer.put("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(UTF_8));
  }

  /** Starts a frame. The caller puts exactly {@code length} bytes into the result. */
  ByteBuffer frame(int type, int flags, int stream, int length) {
    int needed = Http2Frame.HEADER_SIZE + length;
    if (buffer.remaining() < needed) {
      buffer =
          ByteBuffer.allocate(2 * (buffer.position() - written + needed))
              .put(buffer.flip().position(written));
      written = 0;
    }
    return buffer.putInt(length << 8 | type).put((byte) flags).putInt(stream);
  }

  /** Writes what the socket will take now, and says whether that was everything. */
  boolean flush(SocketChannel socket) throws IOException {
    while (written < buffer.position()) {
      int count =
          socket.write(buffer.slice(written, Math.min(buffer.position() - written, LARGEST_WRITE)));
      if (count == 0) {
        return false;
      }
      written += count;
    }
    buffer.clear();
    written = 0;
    return true;
  }
}
