package dev.loam.plugins.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.twitter.hpack.Decoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Encodes request headers, and decodes the header blocks of one connection (RFC 7541). */
final class Headers {
  private static final int LARGEST_BLOCK = 16 << 20;
  private static final int TABLE_SIZE = 4096;
  private static final byte[] STATUS = "grpc-status".getBytes(UTF_8);
  private static final byte[] MESSAGE = "grpc-message".getBytes(UTF_8);

  private final Decoder decoder = new Decoder(LARGEST_BLOCK, TABLE_SIZE);
  private final ByteArrayOutputStream block = new ByteArrayOutputStream();

  /** How the server ended a call. The code is empty if it did not say. */
  record Status(String code, String message) {}

  /**
   * A block that uses the static table and literals alone, so that it can be sent again and again.
   */
  static byte[] request(String path) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(0x20); // the dynamic table has size 0, which fits whatever limit the server sets
    out.write(0x83); // :method POST
    out.write(0x86); // :scheme http
    for (String[] header :
        new String[][] {
          {":path", path},
          {":authority", "localhost"},
          {"content-type", "application/grpc"},
          {"te", "trailers"}
        }) {
      out.write(0);
      for (String text : header) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length >= 0x7f) {
          throw new IllegalArgumentException("header too long: " + text);
        }
        out.write(bytes.length);
        out.writeBytes(bytes);
      }
    }
    return out.toByteArray();
  }

  void add(ByteBuffer fragment) throws IOException {
    if (block.size() > LARGEST_BLOCK) {
      throw new IOException("the server's headers are too large");
    }
    block.write(
        fragment.array(), fragment.arrayOffset() + fragment.position(), fragment.remaining());
  }

  /**
   * Decodes the fragments added so far. Every block must pass through here, to keep the table in
   * step.
   */
  Status finish() throws IOException {
    String[] status = {"", ""};
    decoder.decode(
        new ByteArrayInputStream(block.toByteArray()),
        (name, value, _) -> {
          if (Arrays.equals(name, STATUS)) {
            status[0] = new String(value, UTF_8);
          } else if (value.length > 0 && Arrays.equals(name, MESSAGE)) {
            status[1] = unescape(new String(value, UTF_8));
          }
        });
    decoder.endHeaderBlock();
    block.reset();
    return new Status(status[0], status[1]);
  }

  private static String unescape(String message) {
    try {
      return URLDecoder.decode(message.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return message; // gRPC forbids dropping a message for being badly escaped
    }
  }
}
