package dev.loam.functions.gzip;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/**
 * Compresses to the gzip format (RFC 1952). The result ends up in settings such as {@code
 * user_data}, where different bytes replace a server, so no choice in this package may change.
 */
public final class Gzip {
  private static final byte[] HEADER = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, (byte) 0xff};

  private Gzip() {}

  public static byte[] compress(byte[] input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(HEADER);
    BlockWriter blocks = new BlockWriter(input, out);
    new MatchFinder(input, blocks).run();
    blocks.finish();
    CRC32 checksum = new CRC32();
    checksum.update(input);
    out.writeBytes(
        ByteBuffer.allocate(8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt((int) checksum.getValue())
            .putInt(input.length)
            .array());
    return out.toByteArray();
  }
}
